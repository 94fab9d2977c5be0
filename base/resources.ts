// What a command may use of the machine, and how many threads that allows.
import { usableCores } from './cores.js';

/** What a database may use, and how it is stopped. */
export interface Resources {
  /** In bytes. What does not fit goes to the scratch folder. */
  memory?: number;
  /** The folder in which to make the scratch folder. */
  scratchIn?: string;
  cores?: number;
  signal?: AbortSignal;
}

/** With less than this for each of DuckDB's threads, large joins and sorts fail where they should spill. */
const MEMORY_PER_THREAD = 200e6;

/** About what a thread of Node's takes while it reads XML. */
const MEMORY_PER_WORKER = 50e6;

const countWithin = ({ cores = usableCores(), memory = Infinity }: Resources, memoryOfEach: number): number =>
  Math.max(1, Math.min(cores, Math.floor(memory / memoryOfEach)));

/** How many threads DuckDB may use. */
export const threadsWithin = (resources: Resources): number => countWithin(resources, MEMORY_PER_THREAD);

/** How many threads of Node's may read XML at once. They use the database's memory, while it holds little itself. */
export const workersWithin = (resources: Resources): number => countWithin(resources, MEMORY_PER_WORKER);
