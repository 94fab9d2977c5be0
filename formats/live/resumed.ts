// Neither SIRI nor GTFS-realtime can say that one hop of a journey is closed. So if A-B-C-D has its leg B-C cancelled,
// both streams send C-D as a journey of its own, which "resumes" the whole. Our readers put the two together again.

/** What follows the whole journey's id in that of one which resumes it at a call. */
export const resumedAt = (call: number): string => `-resumed-${call}`;

/** Gives the whole journey's id, and the number of that call. */
export const RESUMED = /^(.*)-resumed-(\d+)$/;
