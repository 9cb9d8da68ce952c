// Runs the jobs of a JavaScript program in one process, as driver.py does for Python.
const fs = require("fs"), path = require("path"), vm = require("vm");
const { Console } = require("console"), { createRequire } = require("module"), { Readable, Writable } = require("stream");
const recorder = require("./malpan-recorder.cjs");

const FAILED = 1, KEPT_BYTES = 4000, INPUT = "malpan-input";
// Lines that are read through events have all been handed over after a few rounds of the event loop.
const ROUNDS_TO_SETTLE = 3;
const file = path.resolve(process.argv[2]), requireBeside = createRequire(file);
// Only a schedule can be run more than once, so a module's imports become calls.
const text = fs.readFileSync(file, "utf8").replace(/^#!.*/, "")
  .replace(/\bimport\s+(?:\*\s+as\s+)?(\w+|\{[\w\s,]*\})\s+from\s+(["'][^"']+["'])/g, "const $1 = require($2)");
const names = ["require", "process", "console", "module", "exports", "__filename", "__dirname", "malpan"];
const program = vm.compileFunction(`(() => {${text}\n})()`, names);
const usualGlobals = new Set(Object.keys(globalThis));
let status;

function end(wanted) {
  status ??= wanted;
  throw new Error("The job has ended.");
}

// What the program gets in place of `process` and `fs`, since this process's own streams lead to the harness.
function surroundings(input, print) {
  const stream = (write) => new Writable({ write: (data, _, done) => (write(data), done()) });
  const stdout = stream(print), stderr = stream(() => {});
  const stdin = Object.assign(Readable.from([input], { objectMode: false }), { fd: 0 });
  const replaced = { stdin, stdout, stderr, exit: (code) => end(code ? FAILED : 0) };
  const fakeProcess = new Proxy(process, { get: (real, name) => replaced[name] ?? real[name] });
  const fakeFs = {
    ...fs,
    readFileSync: (name, ...rest) => fs.readFileSync(name === 0 ? INPUT : name, ...rest),
    readSync: () => end(FAILED),
    writeSync: (to, data) => (to === 1 ? print(Buffer.from(data)) : to === 2 || fs.writeSync(to, data)),
  };
  const fakes = { fs: fakeFs, process: fakeProcess };
  return [(name) => fakes[name.replace("node:", "")] ?? requireBeside(name), fakeProcess, new Console(stdout, stderr)];
}

async function runJob(numbers, input) {
  for (const name of [INPUT, ...process.env.MALPAN_INPUTS.split("\n")].filter(Boolean)) {
    // ext4 writes a file to disk at once if it is emptied and refilled.
    if (process.platform !== "win32") fs.rmSync(name, { force: true });
    fs.writeFileSync(name, input);
  }
  const chunks = [], self = { exports: {} };
  status = undefined;
  const malpan = recorder(numbers.split(" ").map(Number), end);
  try {
    const print = (data) => status === undefined && chunks.push(data);
    program(...surroundings(input, print), self, self.exports, file, path.dirname(file), malpan);
  } catch {
    status ??= FAILED;
  }
  for (let round = 0; round < ROUNDS_TO_SETTLE; round++) await new Promise(setImmediate);
  const trace = malpan.finish(), named = process.env.MALPAN_OUTPUT;
  for (const name of Object.keys(globalThis)) if (!usualGlobals.has(name)) delete globalThis[name];
  return [ends(named && fs.existsSync(named) ? fs.readFileSync(named) : Buffer.concat(chunks)), trace];
}

function ends(printed) {
  if (printed.length <= 2 * KEPT_BYTES) return printed;
  return Buffer.concat([printed.subarray(0, KEPT_BYTES), printed.subarray(-KEPT_BYTES)]);
}

function read(length) {
  const data = Buffer.alloc(length);
  for (let done = 0; done < length; ) done += fs.readSync(0, data, done, length - done) || process.exit(0);
  return data;
}

async function serve() {
  fs.writeFileSync(1, "malpan-result\n");
  for (;;) {
    const header = read(12);
    const [numbers, input] = [0, 4, 8].map((place) => read(header.readInt32BE(place)));
    const [printed, trace] = await runJob(numbers.toString(), input);
    [status ?? 0, printed.length, trace.length].forEach((number, index) => header.writeInt32BE(number, 4 * index));
    fs.writeFileSync(1, Buffer.concat([Buffer.from("malpan-result\n"), header, printed, trace]));
  }
}

process.on("uncaughtException", () => (status ??= FAILED));
serve().catch(() => process.exit(FAILED));
