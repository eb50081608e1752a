-- Documents are json rather than jsonb, which would lose the order of metrics and objectives.

create table campaigns (
    id integer generated always as identity primary key,
    name text not null unique,
    state json not null,  -- store.state.State; locking this row serialises the campaign's writes
    leader text generated always as (state ->> 'leader') stored,
    root_embedding bytea,
    projection bytea,
    created_at timestamptz not null default now()
);

create table hosts (
    campaign_id integer not null references campaigns,
    id uuid not null,  -- one for each state folder
    name text not null,
    pid integer not null,
    workers integer not null,
    draining boolean not null default false,
    outage text,
    started_at timestamptz not null default now(),
    lease_until timestamptz not null,  -- covers every job and call that the host holds
    awake_seconds double precision not null default 0,  -- a clock that only renewals advance
    primary key (campaign_id, id)
);

-- Measurements share the table, and so the leases, but are never listed as jobs.
create table jobs (
    campaign_id integer not null references campaigns,
    id uuid not null,
    number integer not null,
    kind text not null check (kind in (
        'seed', 'evolution', 'merge', 'manual', 'baseline', 'recheck', 'duel', 'rescore', 'verify'
    )),
    listed boolean generated always as (kind in ('seed', 'evolution', 'merge', 'manual')) stored,
    status text not null default 'queued'
        check (status in ('queued', 'running', 'succeeded', 'failed', 'cancelled')),
    island integer not null default 0,
    base_commit text not null,
    donor_commit text,
    from_leader boolean not null default false,
    inspirations text[] not null default '{}',
    commits text[] not null default '{}',  -- what a measurement evaluates, in order
    goal text,  -- this and the criteria: null for the campaign's
    criteria json,
    continues uuid,
    retries uuid,

    host_id uuid,
    worker integer,
    run_token uuid,
    phase text,
    attempt integer not null default 0,
    needs_agent boolean not null,  -- whether its next step costs money
    interruptions integer not null default 0,  -- since its last checkpoint

    plan text,
    draft json,
    pack bytea,  -- the git objects of its latest draft
    rework_seconds_left double precision,
    rework_clocked double precision,  -- its host's awake_seconds when that much was left

    result_commit text,
    failure_reason text,
    failure_stage text,
    failure_kind text,
    failure_summary text,
    lifecycle text not null default 'active'  -- of a failed job's last attempt
        check (lifecycle in ('active', 'quarantined', 'discarded')),
    created_at timestamptz not null default now(),
    started_at timestamptz,
    finished_at timestamptz,

    primary key (campaign_id, id),
    unique (campaign_id, number),
    foreign key (campaign_id, continues) references jobs,
    foreign key (campaign_id, retries) references jobs,
    constraint running_needs_a_token check (status <> 'running' or run_token is not null),
    constraint failure_has_a_reason check ((status = 'failed') = (failure_reason is not null)),
    constraint only_success_has_a_result check (result_commit is null or status = 'succeeded')
);
create index open_jobs on jobs (campaign_id, number) where status in ('queued', 'running');
create index jobs_by_base on jobs (campaign_id, base_commit, number);
create index continuations on jobs (campaign_id, continues) where continues is not null;
create unique index one_open_continuation on jobs (campaign_id, continues)
    where status in ('queued', 'running');

create table attempts (
    campaign_id integer not null,
    job_id uuid not null,
    number integer not null,
    commit text not null,
    outcome text not null check (outcome in (
        'passed', 'candidate_failed', 'evaluator_failed', 'infrastructure_failed', 'inconclusive'
    )),
    failure_kind text,
    document json not null,  -- model.Attempt
    patch bytea not null,
    patch_complete boolean not null,
    finished_at timestamptz not null default now(),
    primary key (campaign_id, job_id, number),
    unique (campaign_id, job_id, commit, outcome, number),
    foreign key (campaign_id, job_id) references jobs
);

create table artifacts (
    campaign_id integer not null,
    job_id uuid not null,
    attempt integer not null,
    key text not null,
    visibility text not null check (visibility in ('agent_visible', 'human_only', 'hidden')),
    document json not null,  -- model.Artifact, without its content
    content bytea,
    created_at timestamptz not null default now(),
    primary key (campaign_id, job_id, attempt, key),
    foreign key (campaign_id, job_id, attempt) references attempts
);

-- So that no tree is paid for twice. Emptied when the evaluator changes.
create table evaluated_trees (
    campaign_id integer not null references campaigns,
    tree text not null,
    evaluation json not null,
    primary key (campaign_id, tree)
);

-- The usage ledger. A null figure is unknown; a reservation stands in for it under a cap.
create table calls (
    campaign_id integer not null,
    id uuid not null,
    job_id uuid not null,
    host_id uuid not null,
    worker integer not null,
    phase text not null check (phase in ('planning', 'coding', 'judging')),
    attempt integer not null,
    backend text not null,
    model text,
    status text not null default 'running',  -- then the reply's, or cancelled, or lost
    reserved_usd double precision not null,
    reserved_tokens bigint not null,
    input_tokens bigint,
    cached_tokens bigint,
    output_tokens bigint,
    cost_usd double precision,
    started_at timestamptz not null default now(),
    finished_at timestamptz,
    primary key (campaign_id, id),
    foreign key (campaign_id, job_id) references jobs
);
create index calls_by_job on calls (campaign_id, job_id);
create index open_calls on calls (campaign_id) where status = 'running';

create table transcripts (
    campaign_id integer not null,
    id bigint generated always as identity,
    call_id uuid not null,
    text text not null,
    created_at timestamptz not null default now(),
    primary key (campaign_id, call_id, id),
    foreign key (campaign_id, call_id) references calls
);

-- The ledger. A row must point at the attempt that passed with this very commit; only the root
-- has none. Cards hang on the ledger and cells on cards, so nothing that failed can have either.
create table candidates (
    campaign_id integer not null references campaigns,
    commit text not null,
    number integer not null,  -- in order of publication; the root is 0
    tree text not null,
    parent text,
    donor text,
    island integer not null,
    job_id uuid,
    attempt integer,
    outcome text not null default 'passed' check (outcome = 'passed'),
    pack bytea,  -- from the parent to this commit, so that any host can restore it
    flagged boolean not null default false,
    lifecycle text not null default 'active'
        check (lifecycle in ('active', 'quarantined', 'discarded')),
    lifecycle_cause text,  -- the commit whose quarantine took this one along
    archive_status text not null default 'not_considered' check (archive_status in (
        'not_considered', 'member', 'rejected', 'superseded', 'not_applicable'
    )),
    archive_reason text,
    created_at timestamptz not null default now(),
    primary key (campaign_id, commit),
    unique (campaign_id, number),
    unique (campaign_id, job_id),
    unique (campaign_id, commit, archive_status, lifecycle),
    foreign key (campaign_id, job_id, commit, outcome, attempt)
        references attempts (campaign_id, job_id, commit, outcome, number),
    constraint only_the_root_has_no_job
        check (num_nulls(parent, job_id, attempt, pack) = case number when 0 then 4 else 0 end)
);
create index candidates_by_parent on candidates (campaign_id, parent);
create index candidates_by_tree on candidates (campaign_id, tree);
create index candidates_to_offer on candidates (campaign_id, number)
    where archive_status = 'not_considered';

create table cards (
    campaign_id integer not null,
    commit text not null,
    summary text not null,  -- the evaluator's
    report text not null,  -- the agent's
    diff_summary text not null,
    scores double precision[],  -- the objectives, higher being better; null if one is missing
    descriptors double precision[],
    embedding bytea,
    primary key (campaign_id, commit),
    foreign key (campaign_id, commit) references candidates
);

create table metrics (
    campaign_id integer not null,
    commit text not null,
    name text not null,
    position integer not null,
    value double precision not null check (value > '-infinity' and value < 'infinity'),
    primary key (campaign_id, commit, name),
    foreign key (campaign_id, commit) references cards
);

create function metrics_of(campaign integer, hash text) returns json language sql stable as $$
    select coalesce(json_object_agg(name, value order by position), '{}')
    from metrics where campaign_id = campaign and commit = hash
$$;

create table archive_cells (
    campaign_id integer not null,
    commit text not null,
    island integer not null,
    cell bigint not null,
    archive_status text not null default 'member' check (archive_status = 'member'),
    lifecycle text not null default 'active' check (lifecycle = 'active'),
    primary key (campaign_id, commit),
    foreign key (campaign_id, commit) references cards,
    foreign key (campaign_id, commit, archive_status, lifecycle)
        references candidates (campaign_id, commit, archive_status, lifecycle)
        deferrable initially deferred
);

alter table campaigns add constraint the_leader_is_a_member
    foreign key (id, leader) references archive_cells deferrable initially deferred;

-- What each branch on the remote should be and was last made to be. Null: no such branch.
create table refs (
    campaign_id integer not null references campaigns,
    name text not null,
    wanted text,
    pushed text,
    error text,
    checked_out boolean not null default false,
    updated_at timestamptz not null default now(),
    primary key (campaign_id, name),
    foreign key (campaign_id, wanted) references candidates
);
create index refs_to_push on refs (campaign_id) where wanted is distinct from pushed;

-- Numbered under the campaign's lock, so that a reader who has seen one has missed none before it.
create table events (
    campaign_id integer not null references campaigns,
    id bigint not null,
    at timestamptz not null default now(),
    type text not null,
    data json not null,
    primary key (campaign_id, id)
);
