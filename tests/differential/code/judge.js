// Runs each seed and program of a JSON list on standard input, and prints what each logs.
// The programs can require nothing but a stub, so no command is ever started.

function judge([seed, program]) {
  const log = [];
  const callbacks = [];
  let state = seed + 1;
  const coin = () => (state = (state * 48271) % 2147483647) % 1000 < 500;
  const stub = {
    execSync: (line) => log.push(line.split(" ").filter(Boolean)),
    spawnSync: (name, words) => log.push([name, ...words].map(String)),
  };
  const names = {
    require: () => stub,
    console: { log() {} },
    setTimeout: (callback) => callbacks.push(callback),
    coin,
    fail() {
      if (coin()) throw new Error();
    },
  };
  const run = new Function(...Object.keys(names), program);
  try {
    run(...Object.values(names));
    callbacks.forEach((callback) => callback());
  } catch (error) {
    // A list that the program has emptied ends it.
    if (!(error instanceof TypeError)) throw error;
  }
  return log;
}

console.log(JSON.stringify(JSON.parse(require("fs").readFileSync(0, "utf8")).map(judge)));
