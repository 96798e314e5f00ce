### Everything that Veglås says, in English. The syntax is Fluent's: https://projectfluent.org
###
### Each language has the same keys and the same variables, which `cargo test -p veglas-words` checks.
### A `count-` message takes its number from the variable of the same name, so `{ count-locks }`
### needs `$locks`. Numbers are grouped by themselves. The `problem-` and `error-` messages begin in
### lower case, since they follow a colon.

## Counts

count-locks =
    { $locks ->
        [one] { $locks } lock
       *[other] { $locks } locks
    }
count-objects =
    { $objects ->
        [one] { $objects } object
       *[other] { $objects } objects
    }
count-types =
    { $types ->
        [one] { $types } type
       *[other] { $types } types
    }
count-stretches =
    { $stretches ->
        [one] { $stretches } stretch
       *[other] { $stretches } stretches
    }
count-sequences =
    { $sequences ->
        [one] { $sequences } link sequence
       *[other] { $sequences } link sequences
    }
count-sets =
    { $sets ->
        [one] { $sets } change set
       *[other] { $sets } change sets
    }
count-files =
    { $files ->
        [one] { $files } file
       *[other] { $files } files
    }
count-seconds =
    { $seconds ->
        [one] { $seconds } second
       *[other] { $seconds } seconds
    }
count-minutes =
    { $minutes ->
        [one] { $minutes } minute
       *[other] { $minutes } minutes
    }
count-hours =
    { $hours ->
        [one] { $hours } hour
       *[other] { $hours } hours
    }
count-days =
    { $days ->
        [one] { $days } day
       *[other] { $days } days
    }

## Gaps: what could not be checked, and what to supply

gap-no-lock-list = There is no lock list
gap-no-lock-list-remedy = Save one with “veglas fetch --server prod --out saved”, or save every page of NVDB's answer to GET /rest/v1/lås, and add it.
gap-lock-list-incomplete = The lock list may be incomplete
gap-lock-list-incomplete-remedy = Add every page, read in one go, so that the locks add up to antallTotalt. On a Veglås server, an administrator imports the pages that are missing.
gap-roads-failed = The roads have not come from the source
gap-roads-failed-remedy = A lock on a lane or a carriageway of the same road may block. Check again when the source answers.
gap-lock-list-stale = The lock list is out of date
gap-lock-list-stale-remedy = Locks may have been taken since it was read. The verdict comes back when the source has answered.
gap-pre-lock-owner-unknown = The lock list doesn't say who owns the pre-lock
gap-pre-lock-owner-unknown-remedy = Read the locks again, with eier.
gap-pre-lock-not-found = The pre-lock that the set names is not in the list
gap-pre-lock-not-found-remedy = Read the locks again, or correct låsing/låsId.
gap-catalogue-not-read = The data catalogue could not be read
gap-catalogue-not-read-remedy = Try again when the read API answers.
gap-file-not-read = A file could not be read, and may hold locks
gap-file-not-read-remedy = Replace it, or dismiss it, in the message about it.
gap-unexplained-blocker = NVDB names a blocker that can't be explained
gap-unexplained-blocker-remedy = Trust NVDB, and ask the lock's owner. If the lock is gone, read the set and the locks again.
gap-unknown-member = The file has a part that could not be read
gap-unknown-member-remedy = Check its spelling and where it stands, or take it out. Road-network edits can't be checked.
gap-unknown-location-member = A location has a part that could not be read
gap-unknown-location-member-remedy = Use punkt, linje or sving under stedfesting.
gap-road-network-edit = These objects lie on a road that the same set creates
gap-road-network-edit-remedy = Road-network edits can't be checked, so neither can what lies on them.
gap-unknown-type = The catalogue has no such object type
gap-unknown-type-remedy = Check the id, or add a catalogue that has the type.
gap-object-not-found = It is not known where these objects lie today
gap-object-not-found-remedy = Check the ids, and add the read API's answer for them, with stedfesting, gyldighetsperiode and barn.
gap-version-not-found = A version that the change needs was not found
gap-version-not-found-remedy = Check the version, and add every page of a look-up of all versions: leave out dato, or set alle_versjoner=true.
gap-related-object-not-found = A child or associated object has not been looked up
gap-related-object-not-found-remedy = Add the read API's answer for the missing ids.
gap-lookup-incomplete = A stored object came without its whole location, its children or its dates
gap-lookup-incomplete-remedy = Look up again with inkluder=stedfesting,gyldighetsperiode,barn, or in the enriched API with inkluder=metadata,egenskaper,relasjoner.
gap-lookup-outdated = The file names a newer version than the saved object has
gap-lookup-outdated-remedy = Look these objects up again.
gap-lookups-stale = What was read about the objects is out of date
gap-lookups-stale-remedy = The read API is not answering. The verdict comes back when it does.
gap-changed-since-read = The version may have changed since it was read
gap-changed-since-read-remedy = The read API stored it after lestFraNvdb. If someone has changed it, NVDB rejects the set. Read the objects again to be sure.
gap-overlap-automation-unknown = It is not known whether NVDB trims the neighbours of these types
gap-overlap-automation-unknown-remedy = Add the data catalogue, read with inkluder=relasjonstyper,stedfesting.
gap-sensitive-type = Objects of a sensitive type may be affected
gap-sensitive-type-remedy = The read API may leave them out without saying so. A dry run in NVDB shows whether the set would wait.
gap-too-much-work = It reaches too many objects and locks to be checked to the end
gap-too-much-work-remedy = Cut it into smaller parts, or join stretches that repeat.
gap-no-location = These objects have no location
gap-no-location-remedy = Give each a stedfesting.
gap-neighbours-not-searched = NVDB may trim neighbours, and they have not been searched for
gap-neighbours-not-searched-remedy = Add a look-up by typeIder and stedfesting, and list the places under searched.

## Rejections: what is wrong, and what to do

rejection-version-conflict = The version in the file is not the latest
rejection-version-conflict-remedy = Read the objects again and redo the change on the latest version.
rejection-changed-since-read = Someone has changed the version since it was read
rejection-changed-since-read-remedy = Read the objects again and redo the change.
rejection-read-time-missing = A correction or overwrite doesn't say when the object was read
rejection-read-time-missing-remedy = Add validering/lestFraNvdb.
rejection-already-closed = The object is closed already
rejection-already-closed-remedy = Take it out of the file.
rejection-date-not-after-start = The date is not after the start of the latest version
rejection-date-not-after-start-remedy = Use a later date, or correct the version instead.
rejection-type-mismatch = The stored object has another type
rejection-type-mismatch-remedy = Check typeId and nvdbId.
rejection-duplicate-temp-id = A tempId is used twice
rejection-duplicate-temp-id-remedy = Give each new object its own.
rejection-unknown-temp-id = An association names a tempId that is not in the file
rejection-unknown-temp-id-remedy = Add that object, or take out the association.
rejection-duplicate-version = One version of an object is named twice
rejection-duplicate-version-remedy = Keep one change for each version.
rejection-child-without-parent = A child would be left without the parent that it needs
rejection-child-without-parent-remedy = Use cascade, or close the child or give it a new parent in the same set.
rejection-missing-parent = A new object has no parent, and its type needs one
rejection-missing-parent-remedy = Name it in an association on its parent, in the same set.
rejection-second-parent = A child would get a second parent
rejection-second-parent-remedy = Close the other parent, or take the child out of its association, in the same set.
rejection-too-many-sequences = The lock covers more than 999 link sequences
rejection-too-many-sequences-remedy = Cut it into several locks.
rejection-foreign-pre-lock = The pre-lock belongs to someone else
rejection-foreign-pre-lock-remedy = Name a lock of your own, or let its owner submit.

## What the engine and the server refuse

refusal-no-such-lock = there is no lock { $id }
refusal-no-such-document = there is no document { $id }
refusal-set-of-another = change set { $id } belongs to someone else
refusal-no-such-set = there is no change set { $id }
refusal-not-an-archive = this is not an archive that can be restored: { $cause }
refusal-no-name = name is missing
refusal-document-of-another = only its owner or an administrator may delete a document
refusal-document-changed = the document has been changed since that version
refusal-import-partly-located = object { $id } may lie on more than its location says; from the enriched API, include egenskaper
refusal-import-object-date = object { $id } has a date out of range
refusal-import-object-differs = version { $version } of object { $id } is here already, and differs
refusal-import-object-too-high = object { $id } has an id or a version that is too high
refusal-import-miscounted = the list has { $found } locks, and says { $stated }
refusal-import-lock-unclear = lock { $id } has an unknown mode, no types, no location or too high an id
refusal-import-lock-time = lock { $id } has a time out of range
refusal-import-lock-id-used = lock { $id } has an id that has been used here
refusal-import-lock-unreadable = lock { $id } can't be read, and may be in the way
refusal-import-locks-conflict = lock { $id } conflicts with lock { $other }, at { $place }
refusal-wrong-progress = change set { $id } is { $progress }, so that can't be done
refusal-too-much-work = { $code }: { gap-too-much-work }. { gap-too-much-work-remedy }
refusal-too-many-sequences = FOR_MANGE_LENKESEKVENSER: a lock covers at most { $most } link sequences
refusal-import-unfinished = { $missing } locks of an imported list have not come yet, and may be in the way
refusal-lock-of-another = lock { $id } belongs to someone else
refusal-processing-lock = lock { $id } is a processing lock, and goes when change set { $name } ends
refusal-administrators-only = only an administrator may do this
refusal-lock-too-large = a lock has { $found } { $member }, and the limit is { $limit }
refusal-nul = the text holds a NUL character
refusal-release-when = slettLåsAutomatiskNår must be UTFØRT or UTFØRT_OG_ETTERBEHANDLET
refusal-receipt = it is not the same change set without its id and status; leave them out
refusal-no-such-id = there is nothing with that id
refusal-no-such-lock-id = there is no lock with that id
refusal-too-long = { $member } is longer than the limit of { $limit } bytes
refusal-store-being-replaced = the store is being replaced; try again
refusal-store-failed = the store failed: { $cause }
refusal-store-full = the store is full: { $cause }
refusal-store-damaged = the store holds something unreadable: { $cause }
refusal-store-newer = the data is in format { $format }, from a newer Veglås; it has been left untouched
refusal-busy = too many large bodies are under way; wait a second
refusal-body-too-large = the body is larger than the limit of { $limit } bytes
refusal-body-stalled = the body stopped coming
refusal-body-cut-short = the body was cut short
refusal-nvdb-silent = no answer from NVDB, so it is not known what was done: { $cause }
refusal-too-many-requests = too many requests; wait a second
refusal-link-used = this link is not valid, or has been used
refusal-too-many-sign-ins = too many attempts to sign in; wait a while
refusal-store-silent = the store does not answer
refusal-store-silent-after-write = the store does not answer, so it is not known what was done
refusal-engine-stopped = the engine has stopped

## What is wrong with a file or an answer

# $cause is in the browser's own words.
error-unreachable = no answer from the server: { $cause }
error-timed-out = no answer from the server in { $limit } seconds
error-overdue = the server's answer is overdue
error-signed-out = not signed in, or the sign-in has expired
error-sign-in-renewed = the sign-in had expired and is renewed; nothing was done, so try again
error-unreadable = the server's answer could not be read: { $cause }
error-unexpected = the server's answer is not what was asked for: { $cause }
error-not-a-dry-run = change set { $id } was not registered as a dry run, so it was not started
error-road-shorter = { $reference } is known only from m{ $from } to m{ $to }
error-road-in-pieces = { $reference } is known only in pieces
error-stopped = stopped before it was done
error-403 = you don't have access
error-404 = it doesn't exist
error-409 = something else came in the way
error-429 = too many requests
error-500 = the source has a fault
error-refused = it was refused
problem-place = line { $line }, column { $column }
problem-in-object = object { $id }
problem-in-lock = lock { $id }
problem-in-type = type { $id }
kind-change-set = a change set
kind-proposed-lock = a proposed lock
kind-locks = a lock list
kind-objects = a file of saved objects
kind-catalogue = a catalogue
kind-status = a change set's status without its content
kind-change-set-list = a list of change sets
problem-empty = the file is empty
problem-too-large = the file is larger than the limit of { $limit } MiB
problem-too-many = the file has more entries than the limit of { $limit }
problem-too-deep = the nesting is deeper than the limit of { $limit } levels
problem-too-large-to-convert = it has too many members to be put into another format
problem-not-text = this is no text file; XML or JSON is needed
problem-encoding = the text is not valid { $encoding }; save the file as UTF-8
problem-garbled = the name "{ $name }" has been garbled by a wrong encoding; save the original as UTF-8
problem-syntax = not well-formed { $format }: { $cause }
problem-entity = entities that a file declares are not expanded; remove { $entity }
problem-other-format = this is neither XML nor JSON; it begins with "{ $start }"
problem-null-in-list = a null stands in a list, perhaps for something that failed to load
problem-miscounted = the answer says that it has { $stated } entries, and has { $found }
problem-web-page = this is a web page, perhaps for signing in, and not NVDB data
problem-unrecognised = this is not a change set, a lock, a lock list, saved objects or a catalogue in XML or JSON
problem-wrong-kind = this is { $found }, where { $wanted } is needed
problem-version-2 = this is a version 2 change set; NVDB takes only version 3
problem-no-operation = the change set has no operation with an object in it
# $member is a name in NVDB's format, here and below.
problem-repeated = { $member } is given twice
problem-missing = { $member } is missing
problem-stray = "{ $found }" stands in a list of { $member }
problem-misplaced = { $member } does not belong directly under { $parent }
problem-misspelt = "{ $found }" looks like a misspelling of { $member }
problem-not-an-element = { $member } must have members, not a plain value or a list
problem-not-a-value = { $member } must be a single value
problem-not-a-whole-number = { $member } is "{ $value }", which is not a whole number
problem-not-a-position = { $member } is "{ $value }", which is not a number
problem-position-out-of-range = { $member } is "{ $value }", which is outside 0..1
problem-backwards = the stretch runs backwards, from { $from } to { $to }
problem-not-yes-or-no = { $member } is "{ $value }", which is neither JA nor NEI
problem-not-a-date = { $member } is "{ $value }", which is not a date like 2026-03-02
problem-not-a-time = { $member } is "{ $value }", which is not a time like 2026-03-02T09:15:00
problem-unknown-action = operasjon is "{ $value }", which is none of ny, oppdater and slett
problem-unknown-mode = låstype is "{ $value }", which is neither NORMAL nor SEKUNDÆR
problem-no-stretch = the proposed lock has no stretch
problem-no-types = the proposed lock has no types, and is not a network lock
problem-not-a-stretch = "{ $value }" is not a stretch like 0.1-0.4@4242
problem-ambiguous-sequence = "{ $value }" could be one link sequence or two; leave the comma out, or put a space after it
syntax-cut-short = the file ends too early
syntax-trailing-comma = a comma has nothing after it
syntax-decimal-comma = a number with a decimal comma needs quotes around it
syntax-no-value = a value is missing
syntax-no-comma = a comma or a closing bracket is missing
syntax-no-name = a name in quotes is missing
syntax-no-colon = a colon is missing
syntax-bad-number = a number is not written as JSON has them
syntax-bad-text = a text holds a line break, a control character or a wrong \ code
syntax-text-after-end = more text follows the end of the data
syntax-bare-ampersand = an & must be written &amp;
syntax-second-root = there is more than one root element
syntax-text-outside-root = there is text outside the root element
syntax-wrong-end-tag = expected </{ $open }>, but found </{ $found }>
kind-roads = road segments

## Names of things

type-name = Type { $id }
sequence-name = Link sequence { $id }
no-location = no location
scope-secondary = { $name }, secondary
scope-unknown-mode = { $name }, unknown mode “{ $mode }”
network-lock = Network lock
scope-no-types = No types listed
# A chain tells how a change reaches a lock: a start, then steps that chain-first and chain-next join on.
chain-register = Registering { $object }
chain-update = Updating { $object }
chain-correct = Correcting { $object }
chain-close = Closing { $object }
chain-remove = Removing { $object }
chain-restore = Restoring { $object }
chain-omitted = { $start }, through { count-objects },
chain-step-close = also closes { $object }
chain-step-remove = also removes { $object }
chain-step-restore = also restores { $object }
chain-step-follow-on = may also change its child { $object }
chain-step-child = reads its child { $object }
chain-step-associated = reads the associated { $object }
chain-step-parent-type = reads its possible parents of type { $object }
chain-step-neighbour = may trim its neighbour { $object }
chain-first = { $start } { $step }
chain-next = { $start }, which { $step }
overlaps-omitted = It meets this lock { $more } more times, which are too many to list.
unknown-owner = an unknown owner
holder-you-for = your own lock, held for { $duration }
holder-you = your own lock
holder-for = held by { $owner } for { $duration }
holder = held by { $owner }
mode-normal = Normal
mode-secondary = Secondary
operation-register = Register
operation-update = Update
operation-partial-update = Partial update
operation-correct = Correct
operation-partial-correct = Partial correction
operation-close = Close
operation-remove = Remove
operation-restore = Restore
lock-expected-until = Expected until { $date }.

## Splits and batches

nothing-can-go = Nothing can go now.
some-can-go = { $now } of { count-objects } can go now.
locks-by-id =
    { $locks ->
        [one] lock { $ids }
       *[other] locks { $ids }
    }
part-free = can go now
part-waits = waits for { $blockers }
part-doubtful = has a gap or would be rejected
part-doubtful-and-waits = has a gap or would be rejected, and waits for { $blockers }
split-moved-replacements = An object and its replacement stay together only if they overlap or are related. A replacement that has moved can't be recognised, so check for those.
split-keeps-pre-lock = No part releases the pre-lock { $id }. It stays until you release it.
batch-waiting-set = the waiting set { $name }
batch-clash = { $first } and { $second } both change { $ids }. Whichever runs second will be rejected.
batch-dependency = { $name } works only after { $earlier } has been written, because of { $ids }. Submit them as one set, or wait until that one is done.
outlook-clear-for-owner = Clear for its pre-lock's owner
outlook-clashing = Clashing with another set
total-clear = { $files } clear
total-clear-for-owner = { $files } clear only for a pre-lock's owner
total-clashing = { $files } clashing
total-uncertain = { $files } uncertain
total-blocked = { $files } blocked
total-rejected = { $files } would be rejected
totals = { count-files }: { $totals }.
too-many-sequences = It covers { count-sequences }, and a lock on more than { $most } is refused.
unexplained = It waits for { $blockers }, and Veglås can't explain why. No part of it counts as clear.
part-label-doubtful = Needs a look
part-label-free = Can go now
part-label-waits = Waits for { $people }
part-size = Part { $number }: { count-objects }
part-state = It { $state }.
download = Download
parts-title = What can go now
parts-all = All of it.
parts-limit = Limit the size of the parts
parts-cap = Most objects in a part
parts-bad-cap = The size must be a whole number above 0, so the parts have no limit now.
batch-show-rows = Show them in { $name }
batch-dependent = Needs another set first
part-label-may-wait = May wait for { $people }
batch-duplicate = { $first } and { $second } have { count-objects } in common. If both run, what is new is registered twice.

## Time and lists

just-now = just now
ago = { $duration } ago
and-more = { $named } and { $more } more
and-last = { $named } and { $last }

## Where a change set stands

progress-not-started = Not started
progress-waiting = Waiting
progress-processing = Processing
progress-done = Done
progress-post-processed = Done and published
progress-rejected = Rejected
progress-cancelled = Cancelled
cause-lock = a lock
cause-import = the rest of an imported lock list
cause-queue = its turn in the queue
cause-catalogue = a new data catalogue
cause-system-error = a system error
cause-unlocking-error = a system error while unlocking
cause-validation = a validation error
cause-rights = missing rights
status-queued = Waiting for its turn in the queue
status-waiting = Waiting on { $cause }
# The cause is a system error.
status-stopped = Waiting on { $cause }, not on a lock
status-waiting-not-for-lock = Waiting on { $cause }, not on a lock
notice-unreadable = The stored text of this change set can't be read, so nothing was written. Submit it again
file-status = This file's own status: { $status } ({ $codes }).
file-status-blockers = It names these locks as blockers: { $ids }.
status-dry-run-done = Dry run passed, nothing written
status-dry-run = Dry run: { $status }

## Verdicts

origin-saved-files = in { $names }, saved { $ago }
origin-files = in { $names }
against-example =
    { $locks ->
        [one] the { $locks } example lock { $origin }
       *[other] the { $locks } example locks { $origin }
    }
# $origin is one of the origin- messages.
against = the { count-locks } { $origin }
verdict-clear = Clear
verdict-uncertain = Uncertain
verdict-blocked = Blocked
verdict-rejected = Would be rejected
certainty-blocks = Blocks
certainty-may-block = May block
headline-only-for-named-owner = This holds only if the owner of pre-lock { $id }, { $owner }, submits it.
headline-only-for-owner = This holds only if the owner of pre-lock { $id } submits it.
headline-clear = Clear: no conflict with { $against }.
headline-may-block = Uncertain: { count-locks } may block.
headline-gap = Uncertain: no blocker was found, but not everything could be checked.
headline-blocked-and-more = Blocked by { count-locks }, and { $more } more may block.
headline-blocked = Blocked by { count-locks }.
headline-rejected = Would be rejected, whatever the locks do.
grounds-located = { $located } of { count-objects } located.
grounds-against = Judged against { $against }.
grounds-pre-lock = It names the pre-lock { $id }, which { $owner } holds, and has no conflict with that one.
unchecked-submitter = Only its owner can submit the set.
unchecked-parents = For { count-objects }, it is not checked that each child ends up with one parent.
unchecked-rights-and-properties = Rights and properties are not checked.
unchecked-rights = Rights are not checked.
reason-same-type = The same type is locked here
reason-related-type = A related type is locked here
reason-network = The road network itself is locked here
reason-touching = The stretches only touch
reason-unknown-relation = Another type is locked here, and could be its parent. The catalogue would tell
reason-unknown-lock = The lock doesn't say all of how, what and where it locks
provisional = Under someone's normal lock, and so provisional: { $ids }
trial-only = In the example only.
caveat-engine-gap = The engine knows only what has been imported or registered in it, and rejects a set with a gap.
caveat-own-rules = This follows Veglås's own rules. Dropped files follow NVDB's, where it can be unknown whether a lock blocks.
caveat-invented = These locks are invented. To know about NVDB, add its lock list.
trial-mark = Judged against invented locks
unchecked-lanes = Nor are locks on another level of the same road, such as a lane.

## Buttons

copied = Copied.
not-copied = The browser would not copy this: { $text }

## Asking first

confirm-where = This is done in { $name }.
confirm-reason = Your reason, which is recorded
confirm-go-back = Go back

## Around every page

no-storage-given = this page has not been given any storage
source-away = The source is not answering ({ $cause }). Veglås keeps trying, and what you have typed is kept.
source-read-ago = What is shown was read { $ago }.
not-stored = Nothing here is being saved ({ $cause }). It will be gone when the page closes, unless you export it from the Source page.
working = Working…
dismiss-notice = Dismiss
skip-to-content = Skip to the content
# The name of this file's language, in that language.
language-name = English
theme-auto = System theme
theme-light = Light
theme-dark = Dark
language = Language
theme = Theme
source-is = Source: { $name }
example-data = Example data
as-administrator = { $name }, administrator
act-as = Act as
signed-out-here-only = You are signed out here. The server did not answer, so the sign-in lasts there until it expires.
sign-out = Sign out
sign-out-loses = What you have not saved will be lost.
menu = Menu

## Long lists

show-more = Show more ({ $left } left)
pager-range = { $first }–{ $last } of { $counted }
pager-previous = Previous
pager-next = Next
nothing-matches = Nothing matches
clear-filter = Clear the filter
past-the-end = None of the { $counted } is on this page
first-page = Go to the first page
filters-in-use = Filters (in use)
filters = Filters

## Loading

loading = Loading…
load-failed = Could not load: { $cause }.
try-again = Try again
lookup-silent = The read API is not answering.
lookup-begun = Looking up objects…
lookup-progress = Looking up objects… { $done } of { $known }
lookup-failed = Not everything was looked up: { $cause }.
lookup-again = Look up again
lookup-stop = Stop

## A lock, wherever it is mentioned

lock-name = Lock { $id }
lock-forgotten = Possibly forgotten
lock-mutual-wait = Mutual wait
lock-processing = Processing lock

## The report

report-conflicts = Who is in the way
column-where = Where
column-type = Type
any-type = Any type
column-why = Why
column-your-objects = Your objects
report-rejections = Why it would be rejected
report-gaps = What could not be checked
report-concerns = Concerns:

## The diagram

diagram-title = Where on the road
diagram-help = Each strip is one piece of road, in metres where those are known, and else from its start (0) to its end (1). Hatching and upright strokes mark where yours meets a lock.
diagram-drag = Drag in your own lane to draw a stretch, or to move one of its ends.
lane-set = The change set
lane-your-set = Your change set
your-lock = Your lock
lane-no-conflict = No conflict

## A change set, wherever it is mentioned

set-waiting-for = { $owner }, waiting for { $duration }
sets-partial-view = Only administrators see other people's change sets, so there may be more than you see here.
set-start = Start
set-start-effect = A set is written as soon as no lock is in its way.
set-restart = Restart
set-restart-effect = A set is tried again now.
set-cancel = Cancel
set-cancel-effect = A cancelled set is never written, and can't be started again.
set-action-question = { $verb }: { count-sets }?
set-action-done = Done for { count-sets }.
status-ended = Ended
dry-run = Dry run

## Signing in

no-source = This element has no source.
connecting = Connecting to the source…
sign-in-wrong-or-realm = { sign-in-wrong } If you work outside Statens vegvesen, choose EXTERNAL.
sign-in-wrong = The user name or password is wrong.
sign-in-to = Sign in to { $name }
sign-in-expired = The sign-in has expired, or was not accepted.
user-name = User name
password = Password
realm = Realm
sign-in = Sign in
token-instead = Use a token instead
token = Token
token-use = Use the token
realm-employee = Statens vegvesen
realm-external = County, municipality or firm
realm-service = Service account

## The event log

event-log = Event log
event-registered = Registered
event-started = Started and queued
event-restarted = Restarted
event-blocked = Blocked by { $blockers }
event-released = Released: { $released }
event-published = Published
event-noted = Note changed
event-confirmed = Marked as still in use
event-unknown = Something else happened
event-by = { $event }, by { $user }
quoted = “{ $text }”
event-repeated = { $event } ({ $times } times, the last at { $time })

## What if a lock were released

what-if-nothing = No change set that you can see is waiting for this.
what-if-total = { $runs } of { count-sets } would run.
what-if-runs = Would run
what-if-may-run = May run; not everything could be checked
what-if-waits = Still waits for { $blockers }

## The Blockers page

message-lock-taken = { $id }, taken { $date }
message-to-owner =
    Hello { $name },

    Your lock { $lock } covers { $scope } on { $places }. These change sets are waiting for it:

    { $waiting }

    If you no longer need it, could you release it? If you do, when do you expect to be done?
message-subject = Do you still need lock { $id }?
message-title = A message to its owner
copy = Copy
message-mail = Open as e-mail
blockers-none = Nothing is waiting for a lock
blockers-none-seen = No set that you can see is waiting for a lock
blockers-begin = Check a file before you submit it
what-if = What if
what-if-help = Tick locks to see which sets would really run without them.
blocker-harm = It holds up { count-sets }, with { $duration } of waiting in all.
what-if-tick = What if lock { $id } were released?

## A change set's page

set-notify = Notify me about all my sets, while this tab is open
set-open-in-preview = Open in Preview
set-checked-now = Checked now. { $verdict }
replace-owner-only = Only its owner can replace a waiting set with its parts.
set-named-blockers = From the lock list: { count-locks }
set-blocker-gone = Lock { $id } is not in the latest list of locks.
set-attempts = Attempts so far: { $attempts }.
set-next-attempt = The next comes at { $time }, or as soon as a blocker goes.
set-is-dry-run = It is a dry run, which writes nothing.
set-cancelling = Cancelling has been asked for.
set-long-wait-for-lock = That is a long time. Ask the locks' owners whether they still need them; the Blockers page has a message ready.
set-long-wait = That is a long time. Restart it, and tell those who run the source if that doesn't help.
id = Id
set-updated = Last change
set-catalogue = Catalogue version
set-pre-lock = Pre-lock
set-name = Change set { $name }
set-content-hidden = You may see this set's status, but not its content.
whole-set = The whole set
notice-error = Error
notice-warning = Warning
notice-note = Note
notices-title = Warnings and notes
column-operation = Operation
set-official = Open it in NVDB's control panel
set-waiting-since = It has waited since { $date }, for { $duration }.
set-not-found = None of your latest change sets has an id that begins with { $name }
set-ambiguous = { count-sets } have an id that begins with { $name }

## Replacing a waiting set with its parts

replace = Split and send
replace-effect = Its { $parts } parts are registered. The set is then cancelled, and only when that is confirmed are the parts started. If it runs first, they are cancelled instead.
replace-other-client = It was sent by { $name }, which will see it cancelled and may never learn what became of the parts.
replace-interrupted = Replacing this set with its parts has been begun, and not finished.
replace-resume = Resume
replace-done = The set is cancelled, and its { $parts } parts are started.
replace-too-late = The set ended before it could be cancelled, so the parts are cancelled instead.
replace-undone = The set was never touched, and the parts are cancelled. You can replace it again.
replace-pending = The set has not stopped yet. Resume from its page in a while.
replace-not-waiting = Nothing was done: the set is no longer waiting, or is being replaced already.
replace-untrusted = Nothing was done: someone else has edited the record of this replacement, or a newer Veglås made it.

## The Change sets page

owner-or-client = Owner or client
client = Client
received-from = Received from
received-until = Received until
progress = Progress
reason = Reason
select-set = Select { $name }
status = Status
received = Received
select-all = Select all on this page
export-csv = Export CSV
sets-none = No change sets yet
sets-begin = Check and submit one
open-by-id = Open by id, or by a link to the official panel
open = Open
counted-with-dry-runs =
    { $dry ->
        [one] { $label } ({ $total }, of which { $dry } dry run)
       *[other] { $label } ({ $total }, of which { $dry } dry runs)
    }
counts-include-dry-runs = The counts include dry runs, which this source counts with the rest.

## Drafts

draft = Draft
column-kind = Kind
draft-replacement = Unfinished replacement
lock = Lock
change-set = Change set
owner = Owner
draft-this-browser = This browser
column-changed = Changed
draft-changed-by = { $ago } by { $user }
column-action = Action
drafts-kept-here = This source has no drafts, so they are kept in this browser.
drafts-none = No drafts yet
drafts-begin = Save a lock or a change set from Preview
draft-delete = Delete
draft-delete-effect = Its link stops working for everyone.
difference-mine = Mine:
difference-theirs = Theirs:
difference-none = The two say the same.
difference-rest = The rest of the file
draft-not-saved = Not saved: choose under Draft what to keep.
draft-kept-as = Kept as { $name }, until this page is closed.
draft-saved-as = Saved as { $name }.
draft-merged = Saved, with the edits of both.
name = Name
draft-save = Save draft
draft-deleted = This draft has been deleted. Save it again to keep it.
draft-edited = You have unsaved edits.
draft-fleeting = It is gone when this page is closed.
draft-saved = Saved.
draft-link = Its link
draft-copy-link = Copy the link
draft-copy-name = { $name } (copy)
draft-conflict = { $user } has saved this draft since you opened it. Yours is not saved yet.
draft-keep-both = Keep both edits
draft-save-copy = Save mine as a copy
draft-keep-mine = Keep mine
draft-keep-theirs = Keep theirs
draft-is-deleted = “{ $name }” is deleted.

## A lock's page

lock-released = Lock { $id } is released.
lock-confirmed = It will not be flagged as forgotten for 7 days.
lock-release = Release
lock-release-question = Release lock { $id }?
lock-still-working = Still working
lock-official = Open it in NVDB's control panel, where it can be released
note-saved = The note is saved.
note-label = A note for those who wait
note-save = Save the note
lock-absent = Nobody holds this lock
lock-unknown = It is not known whether this lock is held
lock-blocks = If it were released
lock-see-all = See the locks that are held
mutual-wait = This is a mutual wait: each set waits for another's pre-lock. It lasts until someone cancels a set and releases its lock.
lock-its-set = The change set that holds it
column-mode = Mode
column-relevance = Location relevance
lock-covers = What it covers
lock-taken-at = Taken
lock-confirmed-at = Last said to be in use
lock-task = Task
lock-extent = Extent
details = Details
note-bad-date = Not saved: that is no date.
note-until = Expected until

## The Locks page

any = Any
at-least = At least { $duration }
filter-place = Link sequence or road reference
link-sequence = Link sequence
filter-type = Type, by name or id
origin = Origin
locks-none-found = None was found, but the list of locks is incomplete or out of date.
locks-none = Nothing is locked
compose-lock = Compose a lock
column-types = Types
age = Age

## The example

example-spent = The example has been submitted here already, so this shows it as it was at first. To submit it again, reload the example on the Source page.
example-intro = This invented file changes eight things along a road. Sent whole, all would wait for the few that meet a lock.
example-try = { example-intro } Try submitting just the part that can go now, under “{ parts-title }”.
example-rest = That part is on its way, and this is what is left. Submit it too and it waits. Then open each lock and release it, as the example's administrator may, and the set goes through by itself.
trial-on = You are trying your file in the example. Nothing here says what NVDB would do.
trial-leave = Leave the example
trial-off = The locks in this source are invented, so your file needs a real lock list. Save one with “veglas fetch FILE --server prod --out saved” and drop the files here, or work against NVDB with “veglas serve --nvdb prod”.
trial-enter = Try it in the example

## Choosing files

rules-nvdb = Predict NVDB
rules-veglas = Predict a Veglås server
files-title = Loaded
file-removed = Removed { $name }.
undo = Undo
rules = Rules
files-override-source = While a lock list, saved objects or a catalogue is loaded, the source's locks are ignored.
file-unfinished = Not finished
file-unsaved = { $what }, not saved
file-show = Show
file-edit = Edit
file-save = Save as a file
file-replace = Replace
file-saved-ago = { $what }, saved { $ago }
file-example = Example
remove = Remove { $name }
file-change-set = Change set: { count-objects }
file-lock = Proposed lock: { count-stretches }
file-locks-page = Lock list: { count-locks } of { $total }
file-locks-no-total = Lock list: { count-locks }, with no total
file-locks = Lock list: { count-locks }
file-objects = Saved objects: { $objects }
file-catalogue = Catalogue: { count-types }
pasted-name = text pasted at { $time }
drop-help = Drop change sets, a lock list, saved objects, a catalogue or roads, in any order. They stay in this browser.
choose-files = Choose files
paste-text = Paste text
paste-label = XML or JSON
paste-read = Read the text
unread-unopened = it could not be opened as a file
unread-empty-list = this is an empty list, which could be of anything. What is it?
unread-is-locks = A lock list: nothing is locked
unread-is-objects = Saved objects: none were found
unread-replace = Replace it
unread-dismiss = Dismiss
file-roads =
    { $total ->
        [one] Roads: { $total } segment
       *[other] Roads: { $total } segments
    }

## Composing a lock

lock-piece = Lock { $number } of { $total }
advice-title = How to get it granted
advice-free = This much is free: { $places }.
advice-trim = Trim to that
advice-secondary = A secondary lock, for reading only, meets no lock here.
advice-make-secondary = Make it secondary
advice-cut = Cut it into { count-locks }
held-up-title = What it would hold up
held-up-count = { $found } of the { count-sets } that wait and that you can read.
form-unknown-type = Unknown type
form-mode-for = Mode for { $name }
form-no-such-type = No single type has that name. Pick one from the list, or type its id.
form-modes-help = Normal is for changing. Secondary is for reading, and others can read beside it.
form-network = Network lock: the road itself is rebuilt
form-stretches = Stretches
form-stretches-help = Such as 0.1-0.4@4242, one on each line. An id alone is the whole link sequence.
form-type = Object type, by name or id
form-add = Add
form-no-such-road = Nothing was added, since no road has the reference { $name }.
form-reference = Road references, such as EV6 S1D1 m200-450; FV30 S2D1
form-find = Find

## The Preview page

preview-title = Will it block?
preview-text = The file's text
preview-inputs = What to check
preview-file = A file
origin-host = that this page has given
preview-submitter = Who will submit it? User name
pre-lock-name = Pre-lock for { $name }
pre-lock-partial-name = Pre-lock for only the known part of { $name }
pre-lock-preview = Preview a pre-lock that covers this set
pre-lock-partial = It can cover only what is known.
preview-needs-more = The verdict comes here as soon as the lock has a type and a stretch.
preview-unreadable = No verdict until this is fixed: { $cause }
preview-nothing-given = No change set has been given.
preview-needs-proposal = Now add a change set, or compose a lock, and the verdict comes here.
preview-reading = Reading { $name }…

## Submitting, and taking a lock

part-is-submitted = The part is submitted.
lock-taken = You now hold lock { $id }. Preview offers to submit a change set under it.
lock-refused = Not granted: it is blocked by { $blockers }. Your lock is still here.
lock-take = Take the lock
submit = Submit
dry-run-verb = Dry run
submit-effect = It is registered and started.
submit-not-clear = It is not clear, so it may wait or be rejected.
dry-run-effect = It waits for locks like any set, but nothing is written.
part-number = part { $number }
submit-part-effect = It has { count-objects }. The rest stays here.
submit-repeat = This has objects that have been submitted before. If you go on, new objects will be registered twice.
submitted = Submitted
submit-comparing = Comparing it with your other sets…
submit-not-compared = It is not known whether these objects have been sent already: { $cause }.
submit-has-receipt = The file says that it has been submitted before. Unless that set is cancelled or rejected, new objects will be registered twice.
submit-compared-with = It has been compared with your open sets and the { $total } latest. Older ones may have the same objects.
repeat-shared = { count-objects } in common

## The first screen

welcome-change-set = A file of changes to road objects, such as speed limits and manholes. It is written whole or not at all.
welcome-lock = Someone's hold on certain object types along certain stretches of road. Changes there wait until it is released.
welcome-sequence = A numbered piece of road. Places on it run from 0 to 1, so 0.1-0.4@4242 is a stretch of number 4242.
welcome-title = Find out before you submit
welcome-text = A change to NVDB, Norway's road database, can wait for weeks behind someone else's lock. Veglås tells you who would block yours, where on the road, and what you can send now.
welcome-try = Try the example

## Setting up a server

set-up-done = You are the administrator. Add others with “veglas user add”.
set-up-help = Choose the administrator's user name and password. This link works once.
set-up-password = Password, at least 8 characters
set-up-create = Create the administrator

## The Source page

import-refused = { $name }: { $cause } ({ count-files } imported before it).
import-done = { count-files } imported.
import-lacks = { import-done } The list lacks { count-locks }, so import the other pages too.
data-restored = Everything is restored.
source-connected = Connected
source-holds = { count-locks } in { $name }.
import-unfinished = Only some pages of a lock list have been imported. Until the rest come, nothing is clear, no lock is granted and change sets wait.
import-end = Go on without the rest
import-end-effect = The locks on the missing pages will block nothing here, and the waiting change sets go ahead.
source-sandbox = This is a complete lock system that runs in the page and stays in this browser. Nothing is sent to NVDB.
source-reload = Read everything again
source-switch = Use another source
source-address = Address of a Veglås server
source-connect = Connect
source-origins = The server must allow this page's origin. NVDB allows only listed ones, so reach it through “veglas serve --nvdb prod”.
source-back = Back to { $address }
source-use-browser = Use this browser
clock = Clock
clock-help = It is { $time } here. Move the clock forward to watch retries, and locks growing old.
data-loss = Every lock, change set, object and draft here is deleted. Export them first if you may want them back.
data-restore = Restore
data-title = Your own data
data-import-help = Import lock lists, saved objects, a catalogue and roads, as the administrator. Start empty first to be rid of the example.
data-import = Import files
data-start-empty = Start empty
data-load-example = Reload the example
data-export-help = A browser can clear its storage, so export what you want to keep.
data-export = Export everything
data-restore-file = Restore from a file

## The pages' names

page-preview = Preview
page-change-sets = Change sets
page-locks = Locks
page-blockers = Blockers
page-drafts = Drafts
page-source = Source
page-set-up = Set up this server
page-not-found = No such page
page-overview = Overview

## Doing something on the source

command-in-doubt = It is not known whether that went through, so look before you try again: { $cause }
command-failed = That did not work: { $cause }

## What an embedding page has given

given-locks = the page's lock list
given-objects = the page's objects
given-catalogue = the page's catalogue
given-proposal = Your proposal
given-roads = the page's roads

## Which source it is

source-this-browser = this browser
source-server = the Veglås server { $address }
origin-example-source = in { $name }, which holds example data
origin-source = in { $name }
origin-read-at = { $origin }, read at { $time }

## Notifications


## A change set's contents

row-rejected = Has an error
row-may-block = May be blocked
row-held-back = Waits with its family
row-elsewhere = In another set
row-not-written = Not written
row-dry-run = Passed a dry run
row-written = Written
object-version = Version
object-start = Valid from
object-end = Valid until
object-cascade = Cascade
object-cascades = Its children go with it
object-provisional = It, or an object that it reaches, lies under someone's normal lock. What is stored there may be about to change.
object-parents = Parents
object-children = Children
properties-unreadable = Its properties can't be read: { $cause }
contents-search = Search the objects
contents-sort = Sort by
column-part = Part
column-verdict = Verdict
column-notices = Notices
column-new-id = New id
show-objects = Show the { count-objects }
show-ids = Show all { $total }
properties = Properties
properties-none = It has none.
properties-not-given = The source doesn't say what is stored for this version.
properties-need-source = What is stored now is shown when the file is checked against a source.
stored-object = { $name } { $id }, version { $version }
stored-object-missing = The source has no such object.
property-attachment = An attachment
property-by-id = Property { $id }
property-removed = removed
properties-unnamed = A data catalogue read with inkluder=egenskapstyper would give names, units and enum values. “veglas fetch” saves one.
row-provisional = Provisional
contents-title = Contents: { count-objects }
contents-only = Only the rows for: { $about }
contents-all = Show all rows
notice-and-similar = (and similar)

## What a change set is, and why it waits

summary-changes = Changes { $what }
summary-ends = Closes { $what }
tally-new = { $objects } new
tally-changed = { $objects } changed
tally-ended = { $objects } closed
waiting-for-people = waiting for { $people }
on-sequence = link sequence { $id }
on-road = { $what } on { $place }
summary-others = { $objects } other objects
objects-of-5 =
    { $count ->
        [one] { $count } guardrail
       *[other] { $count } guardrails
    }
objects-of-14 =
    { $count ->
        [one] { $count } guardrail end
       *[other] { $count } guardrail ends
    }
objects-of-60 =
    { $count ->
        [one] { $count } bridge
       *[other] { $count } bridges
    }
objects-of-79 =
    { $count ->
        [one] { $count } culvert
       *[other] { $count } culverts
    }
objects-of-83 =
    { $count ->
        [one] { $count } manhole
       *[other] { $count } manholes
    }
objects-of-87 =
    { $count ->
        [one] { $count } street light
       *[other] { $count } street lights
    }
objects-of-95 =
    { $count ->
        [one] { $count } sign post
       *[other] { $count } sign posts
    }
objects-of-96 =
    { $count ->
        [one] { $count } sign plate
       *[other] { $count } sign plates
    }
objects-of-105 =
    { $count ->
        [one] { $count } speed limit
       *[other] { $count } speed limits
    }
objects-of-174 =
    { $count ->
        [one] { $count } pedestrian crossing
       *[other] { $count } pedestrian crossings
    }
objects-of-241 =
    { $count ->
        [one] { $count } road surface
       *[other] { $count } road surfaces
    }
objects-of-297 =
    { $count ->
        [one] { $count } comment
       *[other] { $count } comments
    }
objects-of-581 =
    { $count ->
        [one] { $count } tunnel
       *[other] { $count } tunnels
    }
objects-of-591 =
    { $count ->
        [one] { $count } height limit
       *[other] { $count } height limits
    }

## Parts that have been sent

whole-written = { $written } of { $total } written
part-from = { part-of }, from
whole-parts = Its parts
set-sent-elsewhere = Other sets have its objects

## A rejected set

rejection-why = Why it was rejected
rest-send = Send the rest
rest-size = Without the rejected objects and their families, { $left } of { count-objects } are left.
rest-download = Download the rest
set-nothing-written = Nothing in it was written.

## Explaining a wait to someone else

statement-what = This change to the road database has been sent in, but can't be written while others have locked the same places.
statement-lock = Lock { $id }, { $holder }: { $scope }, at { $places }.
statement-blockers = It waits for:
statement-source = Change set { $id } in { $name }, as of { $time }.
statement-copy = Copy explanation
statement-print = Print
statement-total = There are { count-locks } in all.
statement-owner = It was sent by { $owner }.

## The overview

step-resume = Finish the split
step-undismiss = Bring back
step-errors = See the errors
step-dismiss = I am done with this set
step-whom = See whom to ask
part-of =
    { $total ->
        [one] Part { $number }
       *[other] Part { $number } of { $total }
    }
whole-file = A file that was sent in parts
overview-waited = For { $duration }.
set-replaced = Replaced by its parts
overview-none = You have no change sets here yet
overview-about = Your own change sets in { $name }.
overview-needs = Needs you
overview-moved = Moved since you last looked
overview-seen = Mark as seen
overview-earlier = Earlier
overview-all = All change sets
needs-rejected =
    { $sets ->
        [one] { $sets } is rejected
       *[other] { $sets } are rejected
    }
needs-waiting =
    { $sets ->
        [one] { $sets } is waiting
       *[other] { $sets } are waiting
    }
needs-start =
    { $sets ->
        [one] { $sets } was never started
       *[other] { $sets } were never started
    }
needs-nothing = None of your change sets needs you.
needs-total =
    { $sets ->
        [one] { count-sets } needs you: { $which }.
       *[other] { count-sets } need you: { $which }.
    }
needs-dry-runs =
    { $sets ->
        [one] Of those that need you, { $sets } is a dry run.
       *[other] Of those that need you, { $sets } are dry runs.
    }

## The source's validator

validate = Validate
validation-failed = The source would reject it.
validation-passed = It found no errors. It looks at the file alone, not at stored objects or locks.
validation-title = What the validator says

## Roads and the map

count-segments =
    { $total ->
        [one] { $total } road segment
       *[other] { $total } road segments
    }
error-road-ambiguous = several municipalities have a road called { $reference }, so put the municipality's number in front
count-overlaps =
    { $overlaps ->
        [one] { $overlaps } overlap
       *[other] { $overlaps } overlaps
    }
map-unplaced = Not on the map, or only in part, for lack of geometry: { $what }.
flaw-unreadable = { $name } (its wkt can't be read)
flaw-unknown-srid = { $name } (unknown srid { $id })
flaw-no-srid = { $name } (no srid)
flaw-out-of-range = { $name } (its coordinates don't fit its srid)
map-flaws = Geometry that can't be used: { $what }.
sequences-named =
    { $total ->
        [one] Link sequence { $ids }
       *[other] Link sequences { $ids }
    }
reason-other-level = The lock lies on another level of the same road, such as a lane, and NVDB doesn't say whether that counts
reason-shared-node = The lock also covers junctions, and the roads don't rule out that this turn lies in one of them
map-background = Background map. It tells { $host } where you look.
map-background-failed = Some of the background could not be loaded.
map-road-credit = NVDB's roads: Statens vegvesen, NLOD
map-failed = The map could not be loaded. The diagram and the tables say the same.
map-label = Map. The arrow keys move it, plus and minus zoom, and Enter clicks at its centre.
map-zoom-in = Zoom in
map-zoom-out = Zoom out
map-home = Show all
map-previous = Choose the previous on the map
map-next = Choose the next on the map
map-too-wide = Zoom in to fetch the roads here.
chosen-overlap = Overlap with lock { $id } at { $place }
chosen-lock = Lock { $id }, held by { $owner }, at { $place }
chosen-unplaced = (not on the map)
chosen-row = Show its row
chosen-zoom = Zoom to it
chosen-vegkart = Open in Vegkart
draw-off = A click chooses what is there.
draw-first = Click two points on a road to add the stretch between them.
draw-second = Now click where the stretch ends.
draw-no-road = No road is there. Click on one.
draw-not-one-road = Those two points aren't on one unbroken road, so nothing was added.
draw-add = Add a stretch
draw-choose = Choose
draw-again = Start over
legend-proposal = Proposal
legend-blocks = Lock that blocks
legend-may-block = Lock that may block
legend-overlap = Overlap
legend-other-lock = Other lock
map-export = Download GeoJSON
map-needs-roads = For a map, drop link sequences or segments from the read API on Preview.
overlap-other-level = The lock lies at { $place }.
filter-road-help = A road is written like E39, FV30 S2 or EV6 S1D1 m200-450.
filter-municipality-help = A municipality is given by its number, such as 5001.
filter-municipality = Municipality number
locks-unplaced =
    { $locks ->
        [one] { count-locks } lies on roads that aren't known, and is left out.
       *[other] { count-locks } lie on roads that aren't known, and are left out.
    }
filter-road = Road
overview-hidden =
    { $sets ->
        [one] { $sets } set lies elsewhere, and is left out.
       *[other] { $sets } sets lie elsewhere, and are left out.
    }
overview-unplaced =
    { $sets ->
        [one] { $sets } can't be placed, and stays in the list.
       *[other] { $sets } can't be placed, and stay in the list.
    }
problem-unknown-direction = retning is "{ $value }", which is neither MED nor MOT

## Being told what happens

event-written = Change set { $name } is written.
event-dry-run-passed = The dry run { $name } has passed, and wrote nothing.
event-rejected = Change set { $name } is rejected.
event-cancelled = Change set { $name } is cancelled.
event-now-blocked = Change set { $name } now waits for { $blockers }.
event-blocker = lock { $id }, held by { $owner }
event-waited-a-week = Change set { $name } has waited for a week or more, since { $date }.
event-holds-up = Your lock { $id } holds up a change set from { $owner }.
event-signed-out = The sign-in has run out, so your change sets are not being watched.

## The map

legend-possible-overlap = Overlap that may block

## Refusals about locks

refusal-stale-lock = lock { $id } has been changed since that version
refusal-not-waiting = none of your change sets waits for lock { $id }
refusal-no-such-user = there is no user called { $name }

## A lock and those who wait for it

what-if-held-up = Would be held up by { $blockers }
what-if-rejected = Would be rejected
what-if-rejected-later = Would be rejected when started
what-if-estimate = This is an estimate from the waiting sets that you can read, 100 at most. Other sets may get there first, and the source doesn't say in which order they run, or whether it accepts their content.
under-lock = Submit under lock { $id }
under-lock-effect = The change set names your lock, and so doesn't wait for it. It is rejected if you release the lock or hand it over before the set is written.
under-lock-release = Release the lock when the set is written
set-of-another = A change set from { $owner }
event-changed = Changed
event-handed-over = Handed over
event-asked = Asked for room in { $blockers }
event-waited = A change set from { $owner } had waited for { $duration }
event-covered = { $event }. Until then it covered { $scope } on { $places }
event-was-held = { $event }. Until then it was held by { $owner }
waiter-needs = Needs { $places }
waiter-asked = Asked for room { $when }
waiter-give-room = Give room
waiter-needs-all = It needs all of the lock's stretches.
waiters-none = Nobody is waiting for it.
room-is-asked = You have asked for room
room-asked = The owner sees your request on their overview, and can answer in the lock's note.
room-ask = Ask for room
what-if-warning = { count-sets } would be rejected for good.
what-if-holds-up = It would come in the way of { count-sets }.
what-if-none = No change set would be affected.
message-cut = They meet your lock only on { $places }. You could keep the rest.
lock-change = Change
lock-hand-over = Hand over
change-done = Lock { $id } is changed.
change-title = Change what it covers
change-save = Change the lock
hand-over-title = Hand it over to another user
hand-over-save = Hand over the lock
hand-over-to = The new owner's user name
hand-over-effect = Only its owner's change sets can name a lock. Those that name it now, and aren't written yet, will be rejected.
change-blocked = It can't cover that, because of other locks:
change-help = What the change would do is shown here before you save it.
change-stale = The lock has been changed since you began. This page shows it as it is now.
change-go-on = Go on with my edit
change-close = Leave it as it is
lock-waiters = Who waits for it
lock-was-held = { $owner } held it until { $time }.
lock-covered = What it covered
locks-held = Held
locks-released = Released
column-held-up = Held up
released-harm = { count-sets }, for { $duration } in all
released-limit = Only the latest { count-locks } are searched and exported.
released-export = Export as CSV
released-none = No released lock is recorded.
my-locks = My locks
my-locks-unknown = This source doesn't show whom your locks hold up.
my-lock-holds-up = It holds up { count-sets }. Open it to give room, or to answer in its note.
under-lock-replaces = The set that waits is cancelled, and a copy takes its place.
column-released = Released
