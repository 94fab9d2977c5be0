// The classes of GTFS-realtime, with the fields that the format has gained since version 1 of its bindings. Version 2
// has them, but does not support Node 20. Once that is no bar, this file can go.
import bindings, { type transit_realtime } from 'gtfs-realtime-bindings';
import protobuf from 'protobufjs/light.js';

export const messages = bindings.transit_realtime;

export type StopEvent = transit_realtime.TripUpdate.IStopTimeEvent & { scheduledTime?: number };

export type StopProperties = transit_realtime.TripUpdate.StopTimeUpdate.IStopTimeProperties & {
  pickupType?: number;
  dropOffType?: number;
};

export type TripProperties = transit_realtime.TripUpdate.ITripProperties & {
  tripHeadsign?: string;
  tripShortName?: string;
};

/** The relationships of a trip that are newer than the bindings. */
export const NEWER_RELATIONSHIPS = { DELETED: 7, NEW: 8 };

/** The values of `pickupType` and `dropOffType`. */
export const PICKUP = { REGULAR: 0, NONE: 1, PHONE_AGENCY: 2, COORDINATE_WITH_DRIVER: 3 };

/** What is used here of a generated class. */
interface Codec {
  encode(message: object, writer?: protobuf.Writer): protobuf.Writer;
  decode(input: protobuf.Reader | Uint8Array, length?: number): object;
  fromObject(object: object): object;
}

/** Adds fields to a class. A decoder passes over the fields that it does not know, so two can read the same bytes. */
function addFields(generated: Codec, ...fields: protobuf.Field[]): void {
  const added = new protobuf.Type('Added');
  for (const field of fields) added.add(field);
  new protobuf.Root().add(added);
  const { encode, decode, fromObject } = generated;
  generated.encode = (message, writer): protobuf.Writer => added.encode(message, encode(message, writer));
  generated.fromObject = (object): object => Object.assign(fromObject(object), added.fromObject(object));
  generated.decode = (input, length): object => {
    const reader = input instanceof protobuf.Reader ? input : protobuf.Reader.create(input);
    const start = reader.pos;
    const message = decode(reader, length);
    reader.pos = start;
    return Object.assign(message, added.decode(reader, length));
  };
}

addFields(messages.TripUpdate.StopTimeEvent, new protobuf.Field('scheduledTime', 4, 'int64'));
addFields(
  messages.TripUpdate.StopTimeUpdate.StopTimeProperties,
  new protobuf.Field('pickupType', 3, 'int32'),
  new protobuf.Field('dropOffType', 4, 'int32'),
);
addFields(
  messages.TripUpdate.TripProperties,
  new protobuf.Field('tripHeadsign', 5, 'string'),
  new protobuf.Field('tripShortName', 6, 'string'),
);
