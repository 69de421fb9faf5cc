// Sticks for boardgame.io, with the state that Tablée keeps for it.

const { INVALID_MOVE } = require("boardgame.io/core");

const HAND_SIZE = 9;
const CARDS = Array.from({ length: 50 }, (_, place) => place + 1);
const SCORE_CARDS = [..."123456789", "blue0", "red0"];

function startRound(G, random) {
  const deck = random.Shuffle(CARDS);
  G.hands = G.sticks.map((_, seat) => deck.slice(seat * HAND_SIZE, (seat + 1) * HAND_SIZE).sort((a, b) => a - b));
  G.scorePile = random.Shuffle(SCORE_CARDS);
  G.leader = G.scores[0].length % G.sticks.length;
  G.tricks = [];
  turnUpStake(G);
  return G;
}

function turnUpStake(G) {
  G.scoreCards = G.scorePile.splice(0, 1 + G.scorePile.findIndex((card) => !card.endsWith("0")));
  const share = (zero) => (G.scoreCards.includes(zero) ? 0 : Number(G.scoreCards.at(-1)));
  G.stake = { blue: share("blue0"), red: share("red0") };
}

function takeTrick(G, random) {
  const order = [...G.trick].sort((a, b) => a.card - b.card);
  const [lowest, highest] = [order[0].seat, order.at(-1).seat];
  G.sticks[highest] += G.stake.blue;
  G.sticks[lowest] -= G.stake.red;
  G.lastTrick = { scoreCards: G.scoreCards, stake: G.stake, cards: G.trick, highest, lowest };
  G.tricks.push(G.lastTrick);
  G.trick = [];
  G.leader = highest;
  if (G.tricks.length < HAND_SIZE) return turnUpStake(G);
  G.sticks.forEach((sticks, seat) => G.scores[seat].push(Math.abs(sticks)));
  G.sticks.fill(0);
  if (!isOver(G)) startRound(G, random);
}

function play({ G, playerID, random }, card) {
  const seat = Number(playerID);
  if (!G.hands[seat].includes(card)) return INVALID_MOVE;
  G.hands[seat] = G.hands[seat].filter((held) => held !== card);
  G.trick.push({ seat, card });
  if (G.trick.length === G.hands.length) takeTrick(G, random);
}

const isOver = (G) => G.scores[0].length === G.hands.length;
const seatToPlay = ({ G }) => (G.leader + G.trick.length) % G.hands.length;

module.exports = {
  name: "sticks",
  // Otherwise each state would carry earlier ones.
  disableUndo: true,
  setup({ ctx, random }) {
    const each = (value) => Array.from({ length: ctx.numPlayers }, value);
    return startRound({ sticks: each(() => 0), scores: each(() => []), trick: [], lastTrick: null }, random);
  },
  moves: { play: { move: play, client: false } },
  turn: { maxMoves: 1, order: { first: seatToPlay, next: seatToPlay } },
  endIf: ({ G }) => (isOver(G) ? { scores: G.scores } : undefined),
  playerView({ G: { hands, scorePile, ...open }, playerID }) {
    return { ...open, hand: hands[playerID] ?? [], handSizes: hands.map((hand) => hand.length) };
  },
};
