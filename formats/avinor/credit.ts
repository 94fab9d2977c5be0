import { html } from '../../base/html/markup.js';

/** Avinor's terms ask for this link wherever its data is shown. */
export const AVINOR_CREDIT = html`<a href="https://www.avinor.no">Flight data from Avinor</a>`;
