// Starts Pyodide, runs a notebook's cells in it, and answers the page's tables.

const CHORE_PAUSE = 4;
const fail = (error) => postMessage({ failed: String(error?.message ?? error).trim().split("\n").pop() });

// Fetches the big files all at once, counting their bytes, and hands them to Pyodide when it asks.
function download(addresses, total) {
  let loaded = 0, told = 0;
  async function count(stream) {
    for (let reader = stream.getReader(), part; !(part = await reader.read()).done; ) {
      loaded += part.value.length;
      const percent = Math.floor((100 * loaded) / total);
      if (percent > told) postMessage({ progress: (told = percent) / 100 });
    }
  }
  async function get(address) {
    const response = await fetch(address);
    if (!response.ok) throw new Error(`${address} answered ${response.status}.`);
    count(response.clone().body).catch(fail);
    // A browser compiles WebAssembly only under this type, which not every host gives it.
    const headers = { "Content-Type": "application/wasm" };
    const mistyped = address.endsWith(".wasm") && response.headers.get("Content-Type") !== headers["Content-Type"];
    return mistyped ? new Response(response.body, { headers }) : response;
  }
  const responses = new Map(addresses.map((address) => [address, get(address)]));
  for (const response of responses.values()) response.catch(fail);
  self.fetch = (address) => responses.get(String(address)) ?? Promise.reject(new Error(`${address} is not in this site.`));
}

async function start({ base, python, cells }) {
  const at = (name) => new URL(python[name], base).href;
  download(["wasm", "python", "gofish"].map(at), python.bytes);
  // Pyodide would only log this failure, and wait for ever.
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (...given) => instantiate(...given).catch((error) => (fail(error), Promise.reject(error)));

  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([import(at("loader")), import(at("module"))]);
  const indexURL = new URL(".", at("wasm")).href;
  const [pyodide, gofish] = await Promise.all([
    loadPyodide({ indexURL, packageBaseUrl: indexURL, createPyodideModule, stdLibURL: at("python"), lockFileContents: python.lock }),
    fetch(at("gofish")).then((response) => response.arrayBuffer()),
  ]);
  pyodide.FS.writeFile("/gofish.xz", new Uint8Array(gofish));
  const kernel = pyodide.runPython(`
import gc, lzma, pathlib, sys
gc.disable()  # Nearly all that is made while starting is kept.
pathlib.Path("/gofish.zip").write_bytes(lzma.decompress(pathlib.Path("/gofish.xz").read_bytes()))
sys.path.insert(0, "/gofish.zip")
from gofish_core.hosts.site.kernel import Kernel
Kernel()`);
  for (const cell of cells) kernel.run(cell);
  pyodide.runPython("gc.freeze(); gc.enable()");
  return kernel;
}

function serve(kernel) {
  const chores = [];
  let timer;
  function answer({ table, message, played }) {
    try {
      if (played) kernel.catch_up(table, JSON.stringify(played));
      else postMessage({ table, reply: kernel.answer(table, JSON.stringify(message)) });
    } catch (error) {
      fail(error);
    }
  }
  // A chore starts only after a pause with no message, so that a click goes ahead of it.
  function putOffChores() {
    clearTimeout(timer);
    if (chores.length) timer = setTimeout(() => (answer(chores.shift()), putOffChores()), CHORE_PAUSE);
  }
  onmessage = ({ data }) => {
    if (data.message?.chore) chores.push(data);
    else answer(data);
    putOffChores();
  };
  postMessage({ ready: true });
}

onmessage = ({ data }) => start(data).then(serve, fail);
