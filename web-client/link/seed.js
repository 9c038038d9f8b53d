// Makes the seed that a player mixes into a deal.

const SEED_BYTES = 16;

export function freshSeed() {
  const bytes = crypto.getRandomValues(new Uint8Array(SEED_BYTES));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
