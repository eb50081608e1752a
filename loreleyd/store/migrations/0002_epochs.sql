-- Scores move into epochs, the campaign's state is split by subject, and comparisons replace duels.

create table epochs (
    campaign_id integer not null references campaigns,
    number integer not null,
    started_at timestamptz not null default now(),
    ending json,  -- the campaign's state when the next epoch began; null for the present one
    primary key (campaign_id, number)
);
create unique index the_present_epoch on epochs (campaign_id) where ending is null;
insert into epochs (campaign_id, number, started_at) select id, 1, created_at from campaigns;

-- What an epoch knows of a candidate. See domain.candidate.Candidate.
create table scores (
    campaign_id integer not null,
    epoch integer not null,
    commit text not null,
    metrics json not null,
    descriptors double precision[],
    estimates json,
    scores double precision[] check (scores is null or estimates is not null and 'NaN' <> all(scores)),
    gain json,
    failure text,
    primary key (campaign_id, epoch, commit),
    foreign key (campaign_id, epoch) references epochs,
    foreign key (campaign_id, commit) references cards
);
create view present_scores as
    select scores.* from scores
    join epochs on (epochs.campaign_id, epochs.number) = (scores.campaign_id, scores.epoch)
    where ending is null;

-- A gain between two single readings is kept only where the primary objective never varied.
-- The next daemon measures the others side by side.
insert into scores (campaign_id, epoch, commit, metrics, descriptors, estimates, scores, gain)
select cards.campaign_id, 1, cards.commit, metrics_of(cards.campaign_id, cards.commit),
    cards.descriptors,
    case when cards.scores is not null then (
        select coalesce(json_object_agg(name, value order by position), '{}') from metrics
        where (metrics.campaign_id, metrics.commit) = (cards.campaign_id, cards.commit)
            and state -> 'objectives' -> name is not null
    ) end,
    cards.scores,
    case when step.gain is not null and coalesce(
        (state -> 'baseline' -> 'spread' ->> (select json_object_keys(state -> 'objectives') limit 1))::float8, 0
    ) = 0 then json_build_object('gain', step.gain, 'interval', array[step.gain, step.gain]) end
from cards
join candidates using (campaign_id, commit)
join campaigns on campaigns.id = cards.campaign_id
left join cards as base on (base.campaign_id, base.commit) = (cards.campaign_id, candidates.parent)
cross join lateral (select cards.scores[1] - base.scores[1] as gain) as step;

drop function metrics_of;
drop table metrics;
alter table cards drop column scores, drop column descriptors;

create function metrics_of(campaign integer, hash text) returns json language sql stable as $$
    select coalesce(
        (select metrics from present_scores where campaign_id = campaign and commit = hash), '{}'
    )
$$;
create function estimates_of(campaign integer, hash text) returns json language sql stable as $$
    select coalesce(
        (select estimates from present_scores where campaign_id = campaign and commit = hash), '{}'
    )
$$;

create table comparisons (
    campaign_id integer not null,
    epoch integer not null,
    commit text not null,
    reason text not null check (reason in ('change', 'headline', 'check', 'verify')),
    evaluator text not null,  -- a verification's; empty for the campaign's own
    against text not null,
    is_open boolean not null,
    document json not null,  -- domain.comparison.Comparison
    opened_at timestamptz not null default clock_timestamp(),
    measured_at timestamptz,
    primary key (campaign_id, epoch, commit, reason, evaluator),
    foreign key (campaign_id, epoch) references epochs,
    foreign key (campaign_id, commit) references candidates
);
create index open_comparisons on comparisons (campaign_id, epoch, opened_at) where is_open;
create index comparisons_by_base on comparisons (campaign_id, epoch, against);
create index recent_comparisons on comparisons (campaign_id, epoch, measured_at);

-- A failure may have been bad luck, so only a pass is used again.
delete from evaluated_trees where evaluation ->> 'outcome' <> 'passed';
alter table evaluated_trees
    add column epoch integer not null default 1,
    drop constraint evaluated_trees_pkey,
    add primary key (campaign_id, epoch, tree),
    add foreign key (campaign_id, epoch) references epochs;
alter table evaluated_trees alter column epoch drop default;

-- Finished duels stay on record. A round of comparison has a row, and no number, while it runs.
update jobs set status = 'cancelled', run_token = null, phase = null, finished_at = now()
where kind = 'duel' and status in ('queued', 'running');
alter table jobs
    drop constraint jobs_kind_check,
    add constraint jobs_kind_check check (
        kind in ('seed', 'evolution', 'merge', 'manual', 'baseline', 'recheck', 'rescore', 'compare', 'verify')
        or (kind = 'duel' and status not in ('queued', 'running'))
    ),
    alter column number drop not null,
    add constraint only_a_round_has_no_number check ((number is null) = (kind = 'compare')),
    add column epoch integer not null default 1,
    add foreign key (campaign_id, epoch) references epochs,
    add column agent text,
    add column withdrawn boolean not null default false;  -- an operator cancelled this very job
alter table jobs alter column epoch drop default;
update jobs set agent = (
    select coalesce(model, backend) from calls
    where (calls.campaign_id, job_id) = (jobs.campaign_id, jobs.id) and phase <> 'judging'
    order by started_at desc limit 1
);

-- Dropping the column drops its foreign key too. The state is domain.campaign.CampaignState.
alter table campaigns drop column leader;
update campaigns set state = json_build_object(
    'name', state -> 'name',
    'goal', state -> 'goal',
    'epoch', json_build_object(
        'root', state -> 'root',
        'objectives', json_build_object('directions', state -> 'objectives'),
        'fingerprints', state -> 'fingerprints',
        'baseline', state -> 'baseline'
    ),
    'budget', json_build_object(
        'limits', state -> 'limits',
        'spending', state -> 'spending',
        'providers', (
            select coalesce(json_object_agg(backend, state -> 'provider'), '{}')
            from (select distinct backend from calls where campaign_id = campaigns.id) as used
        )
    ),
    'health', json_build_object(
        'paused', state -> 'paused',
        'halt', state -> 'halt',
        'idle', state -> 'idle',
        'jobs_without_pass', state -> 'jobs_without_pass',
        'faults_in_a_row', state -> 'faults_in_a_row'
    ),
    'standing', json_build_object(
        'leader', state -> 'leader',
        'offered', state -> 'offered',
        'verification', state -> 'verification',
        'verified_at', state -> 'verified_at_candidate'
    ),
    'counters', json_build_object(
        'jobs', state -> 'last_job',
        'candidates', state -> 'last_candidate',
        'agent_jobs', state -> 'agent_jobs',
        'merge_jobs', state -> 'merge_jobs'
    ),
    'last_event', state -> 'last_event'
);
alter table campaigns
    add column leader text generated always as (state #>> '{standing,leader}') stored,
    add constraint the_leader_is_a_member
        foreign key (id, leader) references archive_cells deferrable initially deferred;

-- A campaign's identity. A backup of an older one gets the same again when it is restored.
alter table campaigns add column identity uuid not null default gen_random_uuid();
update campaigns set identity = md5(name || extract(epoch from created_at)::numeric(20, 6))::uuid;

-- Where loreleyd may have left a branch: the commit last seen there, and each one wanted since.
alter table refs
    add column sent text[] not null default '{}',
    add column has_landed boolean not null default false;  -- seen there, and not deleted by us
update refs set sent = array_remove(array[pushed, wanted], null), has_landed = pushed is not null;
-- The checks that the statements above have put off would bar any change to the table.
set constraints all immediate;

-- A rebase gives the campaign another root, which may be a commit that it made itself.
alter table candidates add column root_of integer;  -- the first epoch that started from it
update candidates set root_of = 1 where number = 0;
alter table candidates
    add foreign key (campaign_id, root_of) references epochs,
    drop constraint only_the_root_has_no_job,
    add constraint only_a_root_has_no_job check (
        num_nulls(parent, job_id, attempt, pack) = 0
        or num_nulls(parent, job_id, attempt, pack) = 4 and root_of is not null
    );

create table proposals (
    campaign_id integer not null references campaigns,
    id integer generated always as identity,
    document json not null,  -- domain.proposal.Proposal
    primary key (campaign_id, id)
);

create table hints (
    campaign_id integer not null references campaigns,
    id bigint generated always as identity,
    text text not null,
    created_at timestamptz not null default now(),
    primary key (campaign_id, id)
);

alter table jobs add column rank integer not null default 1;

-- A job can pass from one agent to another, so each call names its own. The judge's name none.
alter table calls add column agent text;
update calls set agent = jobs.agent from jobs
where (jobs.campaign_id, jobs.id) = (calls.campaign_id, calls.job_id) and calls.phase <> 'judging';


-- A job keeps all that was paid for: its draft's diff, and the judge's reply to that draft.
alter table jobs
    add column patch bytea,
    add column patch_complete boolean not null default false,
    add column review text,
    add column only_evaluates boolean not null default false;
alter table attempts add column pack bytea;  -- of a failed attempt whose patch is cut
alter table calls add column edit_kept boolean not null default false;
