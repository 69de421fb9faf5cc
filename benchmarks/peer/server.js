// The peer, on loopback: node server.js PORT DATABASE_URL

const { PostgresStore } = require("bgio-postgres");
const { Server } = require("boardgame.io/server");
const sticks = require("./sticks.js");

const [port, database] = process.argv.slice(2);
// By default it would print each statement, and close its connections whenever it is idle.
const db = new PostgresStore(database, { logging: false, pool: { min: 10, max: 10 } });

Server({ games: [sticks], db, origins: false }).run({ port: { port: Number(port), host: "127.0.0.1" } });
