// The modes and submodes that our NeTEx is written with, in the Nordic profile and in EPIP alike.
import { MODES, SUBMODE_ELEMENTS } from './nordic-modes.js';

export const modes = MODES;

export const submodes = [...SUBMODE_ELEMENTS.keys()];
