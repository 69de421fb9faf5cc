// Teaches the `hard` bot's two networks by self-play. See docs/developers/bots.md.
#include <vector>

#include "outlook.h"

// How much of the later tricks' luck a lesson takes in. The rest is the network's own forecast.
constexpr float TRACE = 0.5;
// In sticks. Wavering lets it learn about cards that it would not play.
constexpr float WAVERING = 0.3;
std::mt19937 luck(1);

struct Decision {
    Outlook outlook;
    int card, highest, lowest;
    float expected[SCORES];
};

// A bad round may be struck out, and a round without sticks strikes one out.
float cost_of(const float *chances) {
    static const float COSTS[SCORES] = {-2, 1, 1.9, 2.8, 3.6, 4.3, 5, 5.6, 6.2, 6.7, 7.2, 7.6, 8, 8.4, 8.7, 9.5};
    return std::inner_product(chances, chances + SCORES, COSTS, 0.f);
}

Decision decide(const Round &round) {
    Decision best{Outlook(round)};
    const Outlook &outlook = best.outlook;
    float least = 1e9, rivals[5][5], scores[SCORES];
    bool known[5][5] = {};
    for (int i = 0; i < outlook.size; i++) {
        int card = round.hands[outlook.me][i], highest, lowest;
        float chances[32], expected[SCORES] = {}, cost = 0, all = 0;
        outlook.outcomes(card, chances);
        for (int output = 0; output < 25; output++) {
            if (chances[output] < 0.02f) continue;
            outlook.takers(card, output, highest, lowest);
            if (!known[highest][lowest]) {
                known[highest][lowest] = true, rivals[highest][lowest] = 0;
                for (int seat = 0; seat < round.seats; seat++) {
                    if (seat == outlook.me) continue;
                    outlook.scores(seat, 0, highest, lowest, scores);
                    rivals[highest][lowest] += 0.8f * cost_of(scores) / (round.seats - 1);
                }
            }
            outlook.scores(outlook.me, card, highest, lowest, scores);
            for (int j = 0; j < SCORES; j++) expected[j] += chances[output] * scores[j];
            cost += chances[output] * (cost_of(scores) - rivals[highest][lowest]), all += chances[output];
        }
        cost = cost / all + WAVERING * luck() / luck.max();
        if (cost >= least) continue;
        least = cost, best.card = card;
        for (int j = 0; j < SCORES; j++) best.expected[j] = expected[j] / all;
    }
    return best;
}

void learn_trick(const Decision &made, float rate) {
    const Outlook &outlook = made.outlook;
    if (!outlook.to_play) return;
    auto place = [&](int seat) {
        int after = (seat - outlook.me + outlook.round.seats) % outlook.round.seats;
        return after <= outlook.to_play ? after : 0;
    };
    Inputs in;
    float truth[32] = {};
    truth[5 * place(made.highest) + place(made.lowest)] = 1;
    unsigned possible = outlook.trick_inputs(made.card, in);
    trick_network.learn(in, possible, truth, rate);
}

// Backwards through one seat's decisions: each learns from what the next one expected.
void learn_round(const std::vector<Decision> &decisions, float rate) {
    float truth[SCORES], forecast[SCORES];
    for (int trick = 8; trick >= 0; trick--) {
        const Decision &made = decisions[trick];
        const Outlook &outlook = made.outlook;
        outlook.scores(outlook.me, made.card, made.highest, made.lowest, forecast);
        if (trick == 8) std::copy_n(forecast, SCORES, truth);
        for (int card : {made.card, 0}) {
            if (trick == 8 || (!card && luck() % 3)) continue;
            Inputs in;
            outlook.round_inputs(outlook.me, card, made.highest, made.lowest, in);
            round_network.learn(in, ANY_SCORE, truth, rate);
        }
        for (int j = 0; j < SCORES; j++) truth[j] = made.expected[j] + TRACE * (truth[j] - forecast[j]);
        learn_trick(made, rate);
    }
}

// Gives the mean score.
float play_and_learn(int seats, float rate) {
    Round round(seats, 0, luck);
    std::vector<Decision> decisions[5];
    for (int trick = 0; trick < 9; trick++) {
        for (round.start_trick(); round.laid < seats;) {
            Decision made = decide(round);
            decisions[round.turn()].push_back(made);
            round.lay(made.card);
        }
        for (int seat = 0; seat < seats; seat++)
            decisions[seat].back().highest = round.highest, decisions[seat].back().lowest = round.lowest;
    }
    float score = 0;
    for (int seat = 0; seat < seats; seat++) learn_round(decisions[seat], rate), score += abs(round.sticks[seat]);
    return score / seats;
}

int main(int count, char **arguments) {
    int rounds = count == 2 ? atoi(arguments[1]) : 0;
    if (rounds < 1) return fputs("Give the number of rounds to play.\n", stderr), 1;
    round_network.start(luck), trick_network.start(luck);
    double scores = 0;
    for (int number = 1; number <= rounds; number++) {
        int seats = number % 10 == 0 ? 4 : number % 20 == 5 ? 5 : 3;
        scores += play_and_learn(seats, 0.003f * (1.01f - float(number) / rounds));
        if (number % 10000 == 0) fprintf(stderr, "%d rounds, mean score %.2f\n", number, scores / 10000), scores = 0;
    }
    puts(R"("""What the networks learned. `benchmarks/sticks_training/` writes this file.""")");
    puts("\n# ruff: noqa: E501");
    round_network.write(stdout, "ROUND", SCORES), trick_network.write(stdout, "TRICK", 25);
}
