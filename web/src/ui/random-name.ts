/** A name that no other tab or visit will choose. `crypto.randomUUID` is missing on a plain HTTP host. */
export function randomName(): string {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}
