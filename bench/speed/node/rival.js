// boardgame.io, hosting a small game whose state and length are like Acquire's.
// node rival.js PORT [POSTGRES_URL]
const { INVALID_MOVE } = require("boardgame.io/core");
const { Server } = require("boardgame.io/server");
const { PostgresStore } = require("bgio-postgres");

const SQUARES = 108;
const MOVES_IN_A_GAME = 140;
const FIRMS = ["alder", "birch", "cedar", "elm", "hazel", "maple", "oak"];
const label = (square) => `${(square % 12) + 1}${"ABCDEFGHI"[Math.floor(square / 12)]}`;

const plots = {
  name: "plots",
  disableUndo: true,
  setup({ ctx, random }) {
    const bag = random.Shuffle([...Array(SQUARES).keys()]);
    return {
      made: 0,
      board: Array(SQUARES).fill(0),
      firms: FIRMS.map((key) => ({ key, size: 0, price: 200, left: 25, safe: false })),
      players: ctx.playOrder.map(() => ({ cash: 6000, shares: FIRMS.map(() => 0) })),
      hands: ctx.playOrder.map(() => bag.splice(0, 6)),
      bag,
    };
  },
  playerView: ({ G: { bag, hands, ...open }, playerID }) => ({
    ...open,
    hand: hands[playerID]?.map(label),
    left: bag.length,
  }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    build({ G, playerID }, slot, firm) {
      const hand = G.hands[playerID];
      if (!(slot in hand && firm in G.firms)) return INVALID_MOVE;
      G.board[hand[slot]] = firm + 1;
      G.bag.push(hand[slot]);
      hand[slot] = G.bag.shift();
      G.firms[firm].size += 1;
      G.players[playerID].cash -= G.firms[firm].price;
      G.players[playerID].shares[firm] += 1;
      G.made += 1;
    },
  },
  endIf: ({ G }) => G.made >= MOVES_IN_A_GAME,
};

const [port, database] = process.argv.slice(2);
const db = database && new PostgresStore(database, { logging: false, pool: { max: 20 } });
const server = Server({ games: [plots], origins: [], ...(db && { db }) });
const listen = server.app.listen.bind(server.app);
server.app.listen = (where, ready) => listen(where, "127.0.0.1", ready); // it has no host option
server.run(Number(port));
