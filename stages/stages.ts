import type { Stage } from '../pipeline/stage.js';
import { chains } from './chains/stage.js';
import { journeys } from './journeys/stage.js';
import { legs } from './legs/stage.js';
import { load } from './load/stage.js';
import { patterns } from './patterns/stage.js';
import { validate } from './validate/stage.js';
import { write } from './write/stage.js';

/** The pipeline, in order. */
export const STAGES: readonly Stage[] = [load, legs, chains, patterns, journeys, write, validate];
