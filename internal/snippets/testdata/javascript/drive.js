// Times each snippet's retry loop on a fake clock, and prints the runs as JSON.
import {readdirSync} from 'node:fs';

let now = 0;
performance.now = () => now;
globalThis.setTimeout = (callback, delay) => {
  now += delay;
  queueMicrotask(callback);
};

const failure = new Error('failed');

async function run(withRetry) {
  now = 0;
  const starts = [];
  await withRetry(() => {
    if (starts.push(now) < 10) throw failure;
  }).catch((error) => {
    if (error !== failure) throw error;
  });
  return {starts, end: now};
}

const runs = {};
for (const file of readdirSync('.').filter((name) => name.startsWith('snippet'))) {
  const {withRetry} = await import(`./${file}`);
  const some = (runs[file.replace('.js', '')] = []);
  while (some.length < 1000) some.push(await run(withRetry));
}
console.log(JSON.stringify(runs));
