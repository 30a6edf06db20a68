// The one load generator for every server. It plays moves that were worked out beforehand.
// node load.js PLAN, then one JSON command a line on standard input, each answered by one line.
const { readFileSync } = require("node:fs");
const { createInterface } = require("node:readline");
const { setTimeout: sleep } = require("node:timers/promises");
const WebSocket = require("ws");

const plan = JSON.parse(readFileSync(process.argv[2]));
const dialect = require("./dialects")[plan.dialect];
const PATIENCE_MS = 120_000;

class Table {
  constructor({ seats, moves }) {
    Object.assign(this, { seats, moves, version: 0, sockets: [], heard: [] });
    this.queue = Promise.resolve();
  }

  // A game goes on from wherever an earlier run left it.
  async connect() {
    this.heard = this.seats.map(() => -1);
    this.sockets = this.seats.map((seat, number) => {
      const options = { headers: seat.headers, perMessageDeflate: false, skipUTF8Validation: true };
      const socket = new WebSocket(seat.url, options);
      return socket.on("message", (frame) =>
        this.hear(number, dialect.version(frame, socket, seat)),
      );
    });
    await this.allSeatsHear();
    this.version = this.promised = this.heard[0];
  }

  hear(seat, version) {
    if (version === null || version <= this.heard[seat]) return;
    this.heard[seat] = version;
    if (dialect.receipt && this.moves[version]?.seat === seat) {
      this.sockets[seat].send(dialect.receipt(version));
    }
    if (Math.min(...this.heard) >= this.version) this.done?.();
  }

  allSeatsHear() {
    return new Promise((resolve) => (this.done = resolve));
  }

  move() {
    this.promised++;
    this.queue = this.queue.then(() => {
      const { seat, text } = this.moves[this.version++];
      this.sockets[seat].send(text);
      return this.allSeatsHear();
    });
    return this.queue;
  }
}

const tables = plan.tables.map((table) => new Table(table));
const tablesFor = (sockets) => tables.slice(0, sockets / tables[0].seats.length);
let turn = 0;

function nextTable() {
  for (const _attempt of tables) {
    const table = tables[turn++ % tables.length];
    if (table.promised < table.moves.length) return table;
  }
  throw new Error("Every game has been played to its end.");
}

async function inParallel(workers, items, work) {
  const next = items[Symbol.iterator]();
  const worker = async () => {
    for (const item of next) await work(item);
  };
  await Promise.all(Array.from({ length: workers }, worker));
}

const commands = {
  async connect({ sockets }) {
    const waiting = tablesFor(sockets).filter((table) => !table.sockets.length);
    await inParallel(10, waiting, (table) => table.connect());
    return {};
  },

  // Latency counts from when a move was due, so a slow answer delays no later measurement.
  async steady({ rate, seconds }) {
    const start = performance.now();
    const latencies = [];
    for (let sent = 0; sent < rate * seconds; sent++) {
      const due = start + (sent * 1000) / rate;
      if (due > performance.now()) await sleep(Math.ceil(due - performance.now()));
      const from = Math.min(due + 2, performance.now()); // a timer may fire 2 ms late
      const heard = nextTable().move();
      latencies.push(heard.then(() => performance.now() - from));
    }
    return { latencies: await Promise.all(latencies) };
  },

  async saturate({ at_once, moves }) {
    const start = performance.now();
    await inParallel(at_once, Array(moves), () => nextTable().move());
    return { seconds: (performance.now() - start) / 1000 };
  },

  async reconnect({ sockets }) {
    const dropped = tablesFor(sockets);
    for (const table of dropped) for (const socket of table.sockets) socket.terminate();
    const start = performance.now();
    await Promise.all(dropped.map((table) => table.connect()));
    return { seconds: (performance.now() - start) / 1000 };
  },
};

(async () => {
  for await (const line of createInterface({ input: process.stdin })) {
    const command = JSON.parse(line);
    const watchdog = setTimeout(() => {
      throw new Error(`The server did not finish ${line}`);
    }, PATIENCE_MS);
    console.log(JSON.stringify(await commands[command.do](command)));
    clearTimeout(watchdog);
  }
  process.exit(0);
})();
