-- The macros that make the digest of a dump's legs, which is stored in the dump's record and checked by `verify`.
-- Runs after: none

-- `leg` has the columns of history_files.listings.
create or replace temp macro hash_of_leg(leg) as
    md5_number(concat_ws(
        ' ',
        leg.flight,
        leg.suffix,
        leg.origin,
        leg.destination,
        epoch_ms(leg.departs_at),
        epoch_ms(leg.arrives_at),
        leg.is_cancelled
    ));

-- `hashes` is the xor of the hashes of all the legs, so their order does not count.
create or replace temp macro digest_of_legs(leg_count, hashes) as
    md5(concat(leg_count, ' ', if(leg_count > 0, hex(hashes), '')))[1:16]
