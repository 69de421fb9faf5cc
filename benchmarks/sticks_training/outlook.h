// A round of Sticks, and what a seat expects of it. The inputs are those of games/bots/sticks/outlook.py.
#include "network.h"

constexpr int SCORES = 16, KNOTS = 13, BLUE_ZERO = 9, RED_ZERO = 10;
constexpr unsigned ANY_SCORE = (1 << SCORES) - 1;
inline Network<88, 96, 48, SCORES> round_network;
inline Network<73, 64, 32, 32> trick_network;

struct Round {
    int seats, leader, hands[5][9], sizes[5], sticks[5] = {};
    // Score cards 0 to 8 are worth 1 to 9 sticks.
    int pile[11], turned = 0, blue, red;
    int laid, high, low, highest, lowest;
    bool played[51] = {};
    float spent[5] = {};

    Round(int seats, int leader, std::mt19937 &random) : seats(seats), leader(leader) {
        int cards[50];
        std::iota(cards, cards + 50, 1), std::shuffle(cards, cards + 50, random);
        std::iota(pile, pile + 11, 0), std::shuffle(pile, pile + 11, random);
        for (int seat = 0; seat < seats; seat++) {
            std::copy_n(cards + 9 * seat, sizes[seat] = 9, hands[seat]);
            std::sort(hands[seat], hands[seat] + 9);
        }
    }
    void start_trick() {
        for (blue = red = 1; pile[turned] >= BLUE_ZERO; turned++) (pile[turned] == BLUE_ZERO ? blue : red) = 0;
        int stake = pile[turned++] + 1;
        blue *= stake, red *= stake, laid = high = 0, low = 51;
    }
    int turn() const { return (leader + laid) % seats; }
    void lay(int card) {
        int seat = turn();
        std::remove(hands[seat], hands[seat] + sizes[seat], card), sizes[seat]--;
        played[card] = true, spent[seat] += (card - 25.5f) / 50;
        if (card > high) high = card, highest = seat;
        if (card < low) low = card, lowest = seat;
        if (++laid == seats) sticks[highest] += blue, sticks[lowest] -= red, leader = highest;
    }
};

struct Outlook {
    Round round;
    int me, size, to_play;
    float height[51], later_stake = 0;
    bool to_come[11] = {};

    Outlook(const Round &now) : round(now), me(now.turn()), size(now.sizes[me]), to_play(now.seats - now.laid - 1) {
        bool seen[51];
        std::copy_n(round.played, 51, seen);
        for (int i = 0; i < size; i++) seen[round.hands[me][i]] = true;
        int unseen = std::count(seen + 1, seen + 51, false);
        for (int card = 1, lower = 0; card <= 50; lower += !seen[card++]) height[card] = double(lower) / unseen;
        for (int i = round.turned; i < 11; i++) {
            to_come[round.pile[i]] = true;
            if (round.pile[i] < BLUE_ZERO) later_stake += (round.pile[i] + 1.f) / (size - 1);
        }
    }
    static void spread(Inputs &in, const float *heights, int count) {
        float knots[KNOTS + 1] = {};
        for (int i = 0; i < count; i++) {
            float at = heights[i] * (KNOTS - 1);
            knots[int(at)] += 1 - (at - int(at)), knots[int(at) + 1] += at - int(at);
        }
        for (int i = 0; i < KNOTS; i++) in.number(knots[i]);
    }
    static float tenths(float sticks) { return std::clamp(sticks, -15.f, 15.f) / 10; }

    // An output is 5 × a + b, if the a-th seat after this one ends highest and the b-th lowest. 0 is for no change.
    void takers(int card, int output, int &highest, int &lowest) const {
        highest = output / 5 || card > round.high ? (me + output / 5) % round.seats : round.highest;
        lowest = output % 5 || card < round.low ? (me + output % 5) % round.seats : round.lowest;
    }
    unsigned trick_inputs(int card, Inputs &in) const {
        float high = height[std::max(card, round.high)], low = height[std::min(card, round.low)];
        spread(in, &high, 1), spread(in, &low, 1);
        in.number(2 * high - 1), in.number(2 * low - 1);
        in.number(round.blue / 5.f), in.number(round.red / 5.f), in.number(later_stake / 5);
        in.one_of(size - 1, 9), in.one_of(to_play - 1, 4), in.number(round.seats - 3);
        for (int after = 1; after <= to_play; after++) {
            int seat = (me + after) % round.seats, held = round.sticks[seat];
            in.number(tenths(held)), in.number(round.spent[seat]);
            in.number((abs(held + round.blue) - abs(held)) / 5.f), in.number((abs(held - round.red) - abs(held)) / 5.f);
            in.number(held == 0), in.number(held == -round.blue), in.number(held == round.red);
        }
        unsigned possible = 0;
        for (int a = 0; a <= (high < 1 ? to_play : 0); a++)
            for (int b = 0; b <= (low > 0 ? to_play : 0); b++)
                if (a != b || (a == 0 && round.laid)) possible |= 1 << (5 * a + b);
        return possible;
    }
    int sticks_after(int seat, int highest, int lowest) const {
        return round.sticks[seat] + (seat == highest) * round.blue - (seat == lowest) * round.red;
    }
    // `card` is the one that this seat plays, or 0 to leave the hand out, as for a rival.
    void round_inputs(int seat, int card, int highest, int lowest, Inputs &in) const {
        int seats = round.seats, held = sticks_after(seat, highest, lowest), kept = 0, others = 0;
        for (int other = 0; other < seats; other++) others += other == seat ? 0 : sticks_after(other, highest, lowest);
        in.one_of(std::clamp(held, -15, 15) + 15, 31), in.number(held / 10.f), in.number(abs(held) / 10.f);
        in.one_of(size - 2, 8), in.one_of(seats - 3, 3), in.one_of((highest - seat - 1 + seats) % seats, 5);
        for (bool unseen : to_come) in.number(unseen);
        in.number(later_stake / 5), in.number(held && abs(held) <= 9 && to_come[abs(held) - 1]);
        in.number(tenths(others));
        in.number(tenths(sticks_after((seat + 1) % seats, highest, lowest)));
        in.number(tenths(sticks_after((seat + seats - 1) % seats, highest, lowest)));
        in.number(!card), in.number(card ? 0 : round.spent[seat]);
        if (!card) return;
        float heights[9], pull = 0;
        for (int i = 0; i < size; i++)
            if (round.hands[me][i] != card) pull += 2 * (heights[kept++] = height[round.hands[me][i]]) - 1;
        spread(in, heights, kept);
        for (int i : {0, std::min(1, kept - 1), std::max(0, kept - 2), kept - 1}) in.number(2 * heights[i] - 1);
        float bound_for = (held + 0.7f * later_stake * pull) / 10;
        in.number(pull / 2), in.number(bound_for), in.number(std::abs(bound_for));
        in.number((heights[(kept - 1) / 2] + heights[kept / 2]) - 1);
    }
    void scores(int seat, int card, int highest, int lowest, float *chances) const {
        if (size == 1) {
            std::fill_n(chances, SCORES, 0);
            chances[std::min(abs(sticks_after(seat, highest, lowest)), SCORES - 1)] = 1;
            return;
        }
        Inputs in;
        round_inputs(seat, card, highest, lowest, in);
        round_network.chances(in, ANY_SCORE, chances);
    }
    void outcomes(int card, float *chances) const {
        std::fill_n(chances, 32, 0), chances[0] = 1;
        if (!to_play) return;
        Inputs in;
        unsigned possible = trick_inputs(card, in);
        trick_network.chances(in, possible, chances);
    }
};
