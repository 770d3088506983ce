// What can be told of a link before Python has loaded: its colours, and a gallery piece's picture. It is only a guess
// to show meanwhile, so it checks nothing, and a link that it cannot read gets the usual palette.

const GOLDEN = 0x9e3779b97f4a7c15n;
const ENOUGH_TEXT = 50_000; // A whole link has less.

/**
 * The first draw of base/rng.py's `Rng.from_words`, which chooses a seed's palette.
 * @param {string} seed
 */
function paletteOfSeed(seed) {
  const next = (/** @type {bigint} */ state) => {
    let bits = BigInt.asUintN(64, state + GOLDEN);
    bits = BigInt.asUintN(64, (bits ^ (bits >> 30n)) * 0xbf58476d1ce4e5b9n);
    bits = BigInt.asUintN(64, (bits ^ (bits >> 27n)) * 0x94d049bb133111ebn);
    return bits ^ (bits >> 31n);
  };
  const state = new TextEncoder().encode(seed).reduce((sum, byte) => next(sum) ^ BigInt(byte), 0n);
  return PREVIEWS.ofSeeds[Number(next(state) % BigInt(PREVIEWS.ofSeeds.length))];
}

/**
 * The start of what links/envelope.py sealed, which has the look in it.
 * @param {string[]} parts between the dots
 */
async function sealedText(parts) {
  const base64 = parts.slice(1, -1).join("").slice(0, ENOUGH_TEXT).replaceAll("-", "+").replaceAll("_", "/");
  const deflated = new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]);
  const inflated = deflated.stream().pipeThrough(new DecompressionStream("deflate-raw"));
  return new TextDecoder().decode((await inflated.getReader().read()).value);
}

/** @param {string} fragment */
async function read(fragment) {
  const words = decodeURIComponent(fragment.replaceAll("+", " ")).normalize("NFKC");
  const folded = words.toLowerCase().replaceAll("ß", "ss").replaceAll("ς", "σ");
  const named = folded
    .replace(/\s+/g, " ")
    .replace(/^(\w+=) /, "$1")
    .trim();
  const parts = fragment.split(".");
  const known = PREVIEWS.known.find(({ links }) => links.includes(named.includes("=") ? named : `${parts.at(-1)}`));
  if (known) return known;
  if (/^seed=./.test(named)) return { colours: PREVIEWS.palettes[paletteOfSeed(named.slice("seed=".length))] };
  const text = await sealedText(parts);
  const palette = text.match(/"palette":"(\w+)"/)?.[1];
  const own = palette === "own" && text.match(/"colours":"((#[0-9a-f]{6}){7})"/)?.[1];
  return { colours: own || new Map(Object.entries(PREVIEWS.palettes)).get(`${palette}`) };
}

/**
 * @param {string} fragment
 * @returns {Promise<{colours: string[], picture?: string, frame?: number[]}>} the ground, the sun and the inks
 */
export async function previewOf(fragment) {
  const found = await read(fragment).catch(() => ({ colours: "" }));
  return { ...found, colours: (found.colours || PREVIEWS.palettes[PREVIEWS.usual]).split(/(?=#)/) };
}
