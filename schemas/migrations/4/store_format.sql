-- The digest tells whether a store has the columns of today's schemas. It is set when the migration ends.
alter table store_format add schemas_digest varchar;
comment on column store_format.schemas_digest is 'Names the schemas whose columns the store has';
