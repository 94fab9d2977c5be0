// The modes and submodes that our NeTEx is written with, in the Nordic profile and in EPIP alike.
// An export uses these lists to count the modes and submodes that it loses.
import { MODES, SUBMODE_ELEMENTS } from './nordic-modes.js';

export const modes = MODES;

export const submodes = [...SUBMODE_ELEMENTS.keys()];
