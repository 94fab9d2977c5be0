import { resolve } from 'node:path';
import { CONTRACT } from '../../validation/schemas.js';
import { compileFromDisk, schemaErrors } from '../../validation/xsd/libxml.js';
import { unzip } from './files.js';

/** For the setting xsd. Publishing wants the official schema, which a machine may lack; this one accepts any delivery. */
export const STAND_IN_XSD = resolve('test/support/stand-in-xsd');

const contract = compileFromDisk(CONTRACT);

export const contractErrorsIn = (files) =>
  Object.values(files).flatMap((xml) => schemaErrors(contract, Buffer.from(xml)).map(({ message }) => message));

export const contractErrors = async (zip) => contractErrorsIn(await unzip(zip));
