import * as fc from "fast-check";

// Seeded and quick by default. `npm run test:deep` asks for more cases and a fresh seed.
fc.configureGlobal({
  seed: Number(process.env.PROPERTY_SEED ?? 9309),
  numRuns: Number(process.env.PROPERTY_RUNS ?? 1000),
});
