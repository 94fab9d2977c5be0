import { CONTRACT } from '../../validation/schemas.js';
import { compileFromDisk, schemaErrors } from '../../validation/xsd/libxml.js';
import { unzip } from './files.js';

const contract = compileFromDisk(CONTRACT);

export const contractErrorsIn = (files) =>
  Object.values(files).flatMap((xml) => schemaErrors(contract, Buffer.from(xml)).map(({ message }) => message));

export const contractErrors = async (zip) => contractErrorsIn(await unzip(zip));
