// Starts an installed rutefly, and fetches the map's page, its data, and each file that the page or a script names:
// node installed-map.js MAIN
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';

const args = [process.argv[2], 'serve', '--sample', '--work', 'map-work', '--set', 'serve.port=0'];
const service = spawn(process.execPath, args, { stdio: ['ignore', 'ignore', 'pipe'] });

async function listeningAddress() {
  for await (const line of createInterface(service.stderr))
    if (line.includes('"Listening"')) return JSON.parse(line).address;
  throw new Error('The service ended before it listened.');
}

try {
  const address = await listeningAddress();
  const paths = new Set(['map', 'map/network.json', 'map/vehicles.json']);
  for (const path of paths) {
    const response = await fetch(`${address}/${path}`);
    if (!response.ok) throw new Error(`/${path} answers ${response.status}.`);
    for (const [, name] of (await response.text()).matchAll(/(?:"map\/|from '\.\/)([\w.]+)/g)) paths.add(`map/${name}`);
  }
  if (!paths.has('map/leaflet.js')) throw new Error('The page does not name Leaflet.');
  console.log(`The map has its ${paths.size} files.`);
} finally {
  service.kill();
}
