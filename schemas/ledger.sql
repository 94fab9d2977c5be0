-- One row per run that has ended.
create table ledger.runs (
  id varchar, -- Its id
  started_at timestamptz, -- When it started
  finished_at timestamptz, -- When it ended
  outcome varchar, -- succeeded or failed
  stages varchar[], -- Those that it finished
  error varchar, -- Why it failed
  rows integer, -- How many it loaded, if that stage ran
  legs integer, -- How many it published, on the same terms
  dated_journeys integer, -- The same
  is_valid boolean, -- The verdict, if it validated
  errors integer, -- The findings
  warnings integer -- The same
);

-- One row per note of a run.
create table ledger.notes (
  run_id varchar, -- The run
  stage varchar, -- The stage that gave it
  kind varchar, -- Such as missing_airport
  subject varchar, -- What it is about
  message varchar -- What it says
);

-- One row per run and rule that its delivery raised.
create table ledger.rules (
  run_id varchar, -- The run
  code varchar, -- The rule
  severity varchar, -- Its severity
  count integer, -- Its findings
  is_expected boolean -- Whether any such delivery has them
);

-- One row per night that has ended: a job of the service, `run --publish`, `publish` or a rollback.
create table ledger.nights (
  date date, -- The date in Oslo when it started
  outcome varchar, -- published, unchanged, refused, held or failed; built in a service with nowhere to publish to
  reached_travellers boolean, -- Whether its delivery is the one that went out; null if that is not known
  timetable_until date, -- The last date of the delivery that was out when it ended, if that is known
  reasons varchar[], -- Why it was refused, held or failed, or what a rollback took back
  refusals varchar[], -- The refusals that stood, as --allow names them
  overruled varchar[], -- The refusals that were allowed
  overruled_by varchar[], -- Who allowed each of those, on this night or an earlier one
  kind varchar, -- service, run, publish or rollback
  started_by varchar, -- Who started it
  started_at timestamptz, -- When it started
  finished_at timestamptz, -- When it ended; null if it was killed
  step varchar, -- Where it failed: fetch, build or a stage, checks, upload or notification
  command varchar, -- The command that lets it through, or tries again
  dump varchar, -- The dump that it was made from
  location varchar, -- Where the delivery is that was out when it ended
  webhook varchar, -- told, or why the webhook could not be; null if none was called
  id varchar -- Its id, which is the correlation id of its upload
);

-- One row per delivery that was uploaded.
create table ledger.publications (
  uploaded_at timestamptz, -- When
  location varchar, -- Where to
  digest varchar, -- Of its zip
  correlation_id varchar, -- The id that its notification has
  feed_time timestamptz, -- The timestamp of the feed that it was made from
  notified_at timestamptz, -- When its notification went out
  state varchar, -- complete, unconfirmed, or owed while its notification is
  overruled varchar[], -- The refusals that were allowed
  withdraws timestamptz -- For a rollback, when the one that it took back was uploaded
);
