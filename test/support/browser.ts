import { chromium } from 'playwright-core';
import { CHROMIUM } from './needs.js';

/** Gives `look` a page in Chromium, and closes it afterwards. */
export async function inBrowser(look, viewport = { width: 1200, height: 900 }) {
  const browser = await chromium.launch({ executablePath: CHROMIUM, args: ['--disable-gpu', '--disable-quic'] });
  try {
    await look(await browser.newPage({ viewport }));
  } finally {
    await browser.close();
  }
}

export const PHONE = { width: 375, height: 740 };
