### Alt Veglås sier, på bokmål. Toppen av ../en/veglas.ftl forklarer hvordan filene er bygd opp.
### Skriv slik en nordmann ville sagt det, ikke som en oversettelse. docs/glossary.md har fagordene.

## Counts

count-locks =
    { $locks ->
        [one] { $locks } lås
       *[other] { $locks } låser
    }
count-objects =
    { $objects ->
        [one] { $objects } objekt
       *[other] { $objects } objekter
    }
count-types =
    { $types ->
        [one] { $types } type
       *[other] { $types } typer
    }
count-stretches =
    { $stretches ->
        [one] { $stretches } strekning
       *[other] { $stretches } strekninger
    }
count-sequences =
    { $sequences ->
        [one] { $sequences } veglenkesekvens
       *[other] { $sequences } veglenkesekvenser
    }
count-sets = { $sets } endringssett
count-files =
    { $files ->
        [one] { $files } fil
       *[other] { $files } filer
    }
count-seconds =
    { $seconds ->
        [one] { $seconds } sekund
       *[other] { $seconds } sekunder
    }
count-minutes =
    { $minutes ->
        [one] { $minutes } minutt
       *[other] { $minutes } minutter
    }
count-hours =
    { $hours ->
        [one] { $hours } time
       *[other] { $hours } timer
    }
count-days =
    { $days ->
        [one] { $days } dag
       *[other] { $days } dager
    }

## Gaps: what could not be checked, and what to supply

gap-no-lock-list = Låslisten mangler
gap-no-lock-list-remedy = Lagre en med «veglas fetch --server prod --out lagret», eller lagre alle sidene i NVDBs svar på GET /rest/v1/lås, og legg den til.
gap-lock-list-incomplete = Låslisten kan være ufullstendig
gap-lock-list-incomplete-remedy = Legg til alle sidene, lest i ett, slik at låsene til sammen blir antallTotalt. På en Veglås-server må en administrator importere sidene som mangler.
gap-roads-failed = Vegene har ikke kommet fra kilden
gap-roads-failed-remedy = En lås på et kjørefelt eller en kjørebane på samme veg kan blokkere. Sjekk på nytt når kilden svarer.
gap-lock-list-stale = Låslisten er utdatert
gap-lock-list-stale-remedy = Det kan ha kommet nye låser siden den ble lest. Svaret kommer tilbake når kilden har svart.
gap-pre-lock-owner-unknown = Låslisten sier ikke hvem som eier forhåndslåsen
gap-pre-lock-owner-unknown-remedy = Les låsene på nytt, med eier.
gap-pre-lock-not-found = Forhåndslåsen som settet oppgir, er ikke i listen
gap-pre-lock-not-found-remedy = Les låsene på nytt, eller rett låsing/låsId.
gap-catalogue-not-read = Datakatalogen kunne ikke leses
gap-catalogue-not-read-remedy = Prøv igjen når API Les svarer.
gap-file-not-read = En fil kunne ikke leses, og kan inneholde låser
gap-file-not-read-remedy = Bytt den ut, eller se bort fra den, i meldingen om den.
gap-unexplained-blocker = NVDB oppgir en blokkering som ikke kan forklares
gap-unexplained-blocker-remedy = Stol på NVDB, og spør låsens eier. Er låsen borte, så les settet og låsene på nytt.
gap-unknown-member = Filen har en del som ikke kunne leses
gap-unknown-member-remedy = Sjekk stavemåten og plasseringen, eller ta den ut. Endringer i vegnettet kan ikke sjekkes.
gap-unknown-location-member = En stedfesting har en del som ikke kunne leses
gap-unknown-location-member-remedy = Bruk punkt, linje eller sving under stedfesting.
gap-road-network-edit = Disse objektene ligger på en veg som samme sett oppretter
gap-road-network-edit-remedy = Endringer i vegnettet kan ikke sjekkes, og heller ikke det som ligger på dem.
gap-unknown-type = Datakatalogen har ingen slik vegobjekttype
gap-unknown-type-remedy = Sjekk id-en, eller legg til en datakatalog som har typen.
gap-object-not-found = Det er ukjent hvor disse objektene ligger i dag
gap-object-not-found-remedy = Sjekk id-ene, og legg til svaret fra API Les for dem, med stedfesting, gyldighetsperiode og barn.
gap-version-not-found = En versjon som endringen trenger, ble ikke funnet
gap-version-not-found-remedy = Sjekk versjonen, og legg til alle sidene av et oppslag av alle versjoner: utelat dato, eller sett alle_versjoner=true.
gap-related-object-not-found = En datter eller et tilknyttet objekt er ikke slått opp
gap-related-object-not-found-remedy = Legg til svaret fra API Les for id-ene som mangler.
gap-lookup-incomplete = Et lagret objekt mangler deler av stedfestingen, døtre eller datoer
gap-lookup-incomplete-remedy = Slå opp på nytt med inkluder=stedfesting,gyldighetsperiode,barn, eller i det berikede API-et med inkluder=metadata,egenskaper,relasjoner.
gap-lookup-outdated = Filen oppgir en nyere versjon enn det lagrede objektet har
gap-lookup-outdated-remedy = Slå opp disse objektene på nytt.
gap-lookups-stale = Det som er lest om objektene, er utdatert
gap-lookups-stale-remedy = API Les svarer ikke. Svaret kommer tilbake når det gjør det.
gap-changed-since-read = Versjonen kan være endret etter at den ble lest
gap-changed-since-read-remedy = API Les lagret den etter lestFraNvdb. Har noen endret den, avviser NVDB settet. Les objektene på nytt for å være sikker.
gap-overlap-automation-unknown = Det er ukjent om NVDB korter inn naboene til disse typene
gap-overlap-automation-unknown-remedy = Legg til datakatalogen, lest med inkluder=relasjonstyper,stedfesting.
gap-sensitive-type = Objekter av en sensitiv type kan bli berørt
gap-sensitive-type-remedy = API Les kan utelate dem uten å si fra. En prøvekjøring i NVDB viser om settet må vente.
gap-too-much-work = Det berører for mange objekter og låser til å bli kontrollert ferdig
gap-too-much-work-remedy = Del det opp, eller slå sammen strekninger som gjentas.
gap-no-location = Disse objektene har ingen stedfesting
gap-no-location-remedy = Gi hvert av dem en stedfesting.
gap-neighbours-not-searched = NVDB kan korte inn naboer, og de er ikke søkt opp
gap-neighbours-not-searched-remedy = Legg til et oppslag med typeIder og stedfesting, og før opp stedene under searched.

## Rejections: what is wrong, and what to do

rejection-version-conflict = Versjonen i filen er ikke den siste
rejection-version-conflict-remedy = Les objektene på nytt, og gjør endringen på siste versjon.
rejection-changed-since-read = Noen har endret versjonen etter at den ble lest
rejection-changed-since-read-remedy = Les objektene på nytt, og gjør endringen om igjen.
rejection-read-time-missing = En korrigering eller overskriving sier ikke når objektet ble lest
rejection-read-time-missing-remedy = Legg til validering/lestFraNvdb.
rejection-already-closed = Objektet er allerede lukket
rejection-already-closed-remedy = Ta det ut av filen.
rejection-date-not-after-start = Datoen er ikke etter starten på siste versjon
rejection-date-not-after-start-remedy = Bruk en senere dato, eller korriger versjonen i stedet.
rejection-type-mismatch = Det lagrede objektet har en annen type
rejection-type-mismatch-remedy = Sjekk typeId og nvdbId.
rejection-duplicate-temp-id = En tempId er brukt to ganger
rejection-duplicate-temp-id-remedy = Gi hvert nytt objekt sin egen.
rejection-unknown-temp-id = En assosiasjon oppgir en tempId som ikke er i filen
rejection-unknown-temp-id-remedy = Legg til objektet, eller ta ut assosiasjonen.
rejection-duplicate-version = Samme versjon av et objekt er oppgitt to ganger
rejection-duplicate-version-remedy = Behold én endring for hver versjon.
rejection-child-without-parent = En datter blir stående uten moren den må ha
rejection-child-without-parent-remedy = Bruk kaskade, eller lukk datteren eller gi den en ny mor i samme sett.
rejection-missing-parent = Et nytt objekt mangler mor, og typen må ha en
rejection-missing-parent-remedy = Oppgi det i en assosiasjon på moren, i samme sett.
rejection-second-parent = En datter får to mødre
rejection-second-parent-remedy = Lukk den andre moren, eller ta datteren ut av assosiasjonen, i samme sett.
rejection-too-many-sequences = Låsen dekker flere enn 999 veglenkesekvenser
rejection-too-many-sequences-remedy = Del den i flere låser.
rejection-foreign-pre-lock = Forhåndslåsen tilhører noen andre
rejection-foreign-pre-lock-remedy = Oppgi en egen lås, eller la eieren sende inn.

## What the engine and the server refuse

refusal-no-such-lock = lås { $id } finnes ikke
refusal-no-such-document = utkast { $id } finnes ikke
refusal-set-of-another = endringssett { $id } tilhører noen andre
refusal-no-such-set = endringssett { $id } finnes ikke
refusal-not-an-archive = dette er ikke en eksport som kan gjenopprettes: { $cause }
refusal-no-name = navnet mangler
refusal-document-of-another = bare eieren eller en administrator kan slette et utkast
refusal-document-changed = utkastet er endret etter den versjonen
refusal-import-partly-located = objekt { $id } kan ligge flere steder enn stedfestingen sier; ta med egenskaper fra det berikede API-et
refusal-import-object-date = objekt { $id } har en dato utenfor gyldig område
refusal-import-object-differs = versjon { $version } av objekt { $id } finnes her fra før, med annet innhold
refusal-import-object-too-high = objekt { $id } har for høy id eller versjon
refusal-import-miscounted = listen har { $found } låser, men oppgir { $stated }
refusal-import-lock-unclear = lås { $id } har ukjent låstype eller for høy id, eller mangler typer eller stedfesting
refusal-import-lock-time = lås { $id } har et tidspunkt utenfor gyldig område
refusal-import-lock-id-used = lås { $id } har en id som er brukt her før
refusal-import-lock-unreadable = lås { $id } kan ikke leses, og kan være i veien
refusal-import-locks-conflict = lås { $id } er i konflikt med lås { $other } på { $place }
refusal-wrong-progress = endringssett { $id } står som { $progress }, så det går ikke
refusal-too-much-work = { $code }: { gap-too-much-work }. { gap-too-much-work-remedy }
refusal-too-many-sequences = FOR_MANGE_LENKESEKVENSER: en lås kan dekke høyst { $most } veglenkesekvenser
refusal-import-unfinished = { $missing } låser i en importert liste har ikke kommet ennå, og kan være i veien
refusal-lock-of-another = lås { $id } tilhører noen andre
refusal-processing-lock = lås { $id } er en behandlingslås, og forsvinner når endringssett { $name } er ferdig
refusal-administrators-only = bare en administrator kan gjøre dette
refusal-lock-too-large = en lås er for stor: { $found } { $member }, og grensen er { $limit }
refusal-nul = teksten inneholder et NUL-tegn
refusal-release-when = slettLåsAutomatiskNår må være UTFØRT eller UTFØRT_OG_ETTERBEHANDLET
refusal-receipt = endringssettet blir et annet uten id og status; ta dem bort
refusal-no-such-id = det finnes ingenting med den id-en
refusal-no-such-lock-id = det finnes ingen lås med den id-en
refusal-too-long = { $member } er lengre enn grensen på { $limit } byte
refusal-store-being-replaced = lageret byttes ut nå; prøv igjen
refusal-store-failed = lageret feilet: { $cause }
refusal-store-full = lageret er fullt: { $cause }
refusal-store-damaged = lageret inneholder noe uleselig: { $cause }
refusal-store-newer = dataene er i format { $format }, fra en nyere Veglås, og er ikke rørt
refusal-busy = for mange store filer er underveis; vent litt
refusal-body-too-large = innholdet er større enn grensen på { $limit } byte
refusal-body-stalled = opplastingen stoppet opp
refusal-body-cut-short = opplastingen ble avbrutt
refusal-nvdb-silent = NVDB svarte ikke, så det er uvisst hva som ble gjort: { $cause }
refusal-too-many-requests = for mange forespørsler; vent litt
refusal-link-used = lenken er ugyldig eller allerede brukt
refusal-too-many-sign-ins = for mange innloggingsforsøk; vent en stund
refusal-store-silent = lageret svarer ikke
refusal-store-silent-after-write = lageret svarer ikke, så det er uvisst hva som ble gjort
refusal-engine-stopped = motoren har stoppet

## What is wrong with a file or an answer

# $cause is in the browser's own words.
error-unreachable = serveren svarer ikke: { $cause }
error-timed-out = serveren svarte ikke på { $limit } sekunder
error-overdue = svaret fra serveren lar vente på seg
error-signed-out = du er ikke logget inn, eller innloggingen er utløpt
error-sign-in-renewed = innloggingen var utløpt og er fornyet; ingenting ble gjort, så prøv igjen
error-unreadable = svaret fra serveren kunne ikke leses: { $cause }
error-unexpected = serveren svarte noe annet enn ventet: { $cause }
error-not-a-dry-run = endringssett { $id } ble ikke registrert som prøvekjøring, og er derfor ikke startet
error-road-shorter = { $reference } er bare kjent fra m{ $from } til m{ $to }
error-road-in-pieces = { $reference } er bare kjent i biter
error-stopped = stoppet før det var ferdig
error-403 = du har ikke tilgang
error-404 = det finnes ikke
error-409 = noe annet kom i veien
error-429 = for mange forespørsler
error-500 = det er feil hos kilden
error-refused = det ble avvist
problem-place = linje { $line }, kolonne { $column }
problem-in-object = objekt { $id }
problem-in-lock = lås { $id }
problem-in-type = type { $id }
kind-change-set = et endringssett
kind-proposed-lock = en foreslått lås
kind-locks = en låsliste
kind-objects = en fil med lagrede objekter
kind-catalogue = en datakatalog
kind-status = statusen til et endringssett, uten innholdet
kind-change-set-list = en liste over endringssett
problem-empty = filen er tom
problem-too-large = filen er større enn grensen på { $limit } MiB
problem-too-many = filen har flere oppføringer enn grensen på { $limit }
problem-too-deep = filen har flere nivåer enn grensen på { $limit }
problem-too-large-to-convert = det har for mange felter til å gjøres om til et annet format
problem-not-text = dette er ikke en tekstfil; den må være XML eller JSON
problem-encoding = teksten er ikke gyldig { $encoding }; lagre filen som UTF-8
problem-garbled = navnet «{ $name }» er ødelagt av feil tegnsett; lagre originalen som UTF-8
problem-syntax = ikke gyldig { $format }: { $cause }
problem-entity = entiteter som filen selv deklarerer, blir ikke utvidet; fjern { $entity }
problem-other-format = dette er verken XML eller JSON; det begynner med «{ $start }»
problem-null-in-list = det står null i en liste, kanskje for noe som ikke ble lastet
problem-miscounted = svaret oppgir { $stated } oppføringer, men har { $found }
problem-web-page = dette er en nettside, kanskje for innlogging, og ikke NVDB-data
problem-unrecognised = dette er ikke et endringssett, en lås, en låsliste, lagrede objekter eller en datakatalog i XML eller JSON
problem-wrong-kind = dette er { $found }, men her trengs { $wanted }
problem-version-2 = dette er et endringssett i versjon 2; NVDB tar bare imot versjon 3
problem-no-operation = endringssettet inneholder ingen objekter
# $member is a name in NVDB's format, here and below.
problem-repeated = { $member } er oppgitt to ganger
problem-missing = { $member } mangler
problem-stray = «{ $found }» står i en liste med { $member }
problem-misplaced = { $member } hører ikke hjemme rett under { $parent }
problem-misspelt = «{ $found }» ser ut som en feilstaving av { $member }
problem-not-an-element = { $member } må ha underelementer, ikke en enkeltverdi eller liste
problem-not-a-value = { $member } må være én verdi
problem-not-a-whole-number = { $member } er «{ $value }», som ikke er et heltall
problem-not-a-position = { $member } er «{ $value }», som ikke er et tall
problem-position-out-of-range = { $member } er «{ $value }», men må være mellom 0 og 1
problem-backwards = strekningen går baklengs, fra { $from } til { $to }
problem-not-yes-or-no = { $member } er «{ $value }», men må være JA eller NEI
problem-not-a-date = { $member } er «{ $value }», men må være en dato som 2026-03-02
problem-not-a-time = { $member } er «{ $value }», men må være et tidspunkt som 2026-03-02T09:15:00
problem-unknown-action = operasjon er «{ $value }», men må være ny, oppdater eller slett
problem-unknown-mode = låstype er «{ $value }», men må være NORMAL eller SEKUNDÆR
problem-no-stretch = den foreslåtte låsen har ingen strekning
problem-no-types = den foreslåtte låsen har ingen typer, og er ikke en vegnettlås
problem-not-a-stretch = «{ $value }» er ikke en strekning som 0.1-0.4@4242
problem-ambiguous-sequence = «{ $value }» kan være én veglenkesekvens eller to; ta bort kommaet, eller sett mellomrom etter det
syntax-cut-short = filen slutter for tidlig
syntax-trailing-comma = det står ingenting etter et komma
syntax-decimal-comma = et tall med desimalkomma må stå i anførselstegn
syntax-no-value = det mangler en verdi
syntax-no-comma = det mangler et komma eller en sluttparentes
syntax-no-name = det mangler et navn i anførselstegn
syntax-no-colon = det mangler et kolon
syntax-bad-number = et tall er ikke skrevet slik JSON krever
syntax-bad-text = en tekst inneholder linjeskift, kontrolltegn eller en ugyldig \-kode
syntax-text-after-end = det kommer mer tekst etter at dataene er slutt
syntax-bare-ampersand = en & må skrives &amp;
syntax-second-root = det er mer enn ett rotelement
syntax-text-outside-root = det står tekst utenfor rotelementet
syntax-wrong-end-tag = ventet </{ $open }>, men fant </{ $found }>
kind-roads = vegsegmenter

## Names of things

type-name = Type { $id }
sequence-name = Veglenkesekvens { $id }
no-location = uten stedfesting
scope-secondary = { $name }, sekundær
scope-unknown-mode = { $name }, ukjent låstype «{ $mode }»
network-lock = Vegnettlås
scope-no-types = Ingen typer oppgitt
# A chain tells how a change reaches a lock: a start, then steps that chain-first and chain-next join on.
chain-register = { $object } registreres
chain-update = { $object } oppdateres
chain-correct = { $object } korrigeres
chain-close = { $object } lukkes
chain-remove = { $object } fjernes
chain-restore = { $object } gjenopprettes
chain-omitted = { $start }, det går videre gjennom { count-objects }
chain-step-close = da lukkes også { $object }
chain-step-remove = da fjernes også { $object }
chain-step-restore = da gjenopprettes også { $object }
chain-step-follow-on = da kan også datteren { $object } bli endret
chain-step-child = har datteren { $object }
chain-step-associated = er knyttet til { $object }
chain-step-parent-type = kan høre til et objekt av typen { $object }, som er låst her
chain-step-neighbour = da kan naboen { $object } bli kortet inn
chain-first = { $start }, og { $step }
chain-next = { $start }. Det objektet berøres, og { $step }
overlaps-omitted = Det møter denne låsen { $more } steder til, som er for mange til å vise.
unknown-owner = ukjent eier
holder-you-for = din egen lås, tatt for { $duration } siden
holder-you = din egen lås
holder-for = låst av { $owner } for { $duration } siden
holder = låst av { $owner }
mode-normal = Normal
mode-secondary = Sekundær
operation-register = Registrer
operation-update = Oppdater
operation-partial-update = Delvis oppdater
operation-correct = Korriger
operation-partial-correct = Delvis korriger
operation-close = Lukk
operation-remove = Fjern
operation-restore = Gjenopprett
lock-expected-until = Ventes å vare til { $date }.

## Splits and batches

nothing-can-go = Ingenting kan sendes nå.
some-can-go = { $now } av { count-objects } kan sendes nå.
locks-by-id =
    { $locks ->
        [one] lås { $ids }
       *[other] låsene { $ids }
    }
part-free = kan sendes nå
part-waits = venter på { $blockers }
part-doubtful = er ikke ferdig sjekket, eller vil bli avvist
part-doubtful-and-waits = er ikke ferdig sjekket eller vil bli avvist, og venter på { $blockers }
split-moved-replacements = Et objekt og erstatningen havner i samme del bare hvis de overlapper eller er knyttet sammen. Veglås kjenner ikke igjen en erstatning som er flyttet, så se etter slike selv.
split-keeps-pre-lock = Ingen av delene frigir forhåndslås { $id }. Den står til du frigir den selv.
batch-waiting-set = det ventende settet { $name }
batch-clash = Både { $first } og { $second } endrer { $ids }. Det som kjøres sist, blir avvist.
batch-dependency = { $name } går bare gjennom etter at { $earlier } er utført, på grunn av { $ids }. Send dem inn som ett sett, eller vent til det første er ferdig.
outlook-clear-for-owner = Kan sendes av eieren av forhåndslåsen
outlook-clashing = Kolliderer med et annet sett
total-clear = { $files } uten låser i veien
total-clear-for-owner = { $files } som bare eieren av forhåndslåsen kan sende
total-clashing = { $files } som kolliderer
total-uncertain =
    { $files ->
        [one] { $files } usikker
       *[other] { $files } usikre
    }
total-blocked =
    { $files ->
        [one] { $files } blokkert
       *[other] { $files } blokkerte
    }
total-rejected = { $files } som vil bli avvist
totals = { count-files }: { $totals }.
too-many-sequences = Den dekker { count-sequences }, og en lås på mer enn { $most } blir avvist.
unexplained = Settet venter på { $blockers }, og Veglås kan ikke forklare hvorfor. Derfor regnes ingen del av det som ledig.
part-label-doubtful = Må ses på
part-label-free = Kan sendes nå
part-label-waits = Venter på { $people }
part-size = Del { $number }: { count-objects }
part-state = Den { $state }.
download = Last ned
parts-title = Hva kan sendes nå?
parts-all = Alt sammen.
parts-limit = Begrens størrelsen på delene
parts-cap = Maks antall objekter per del
parts-bad-cap = Antallet må være et helt tall over 0, så delene har ingen grense nå.
batch-show-rows = Vis dem i { $name }
batch-dependent = Trenger et annet sett først
part-label-may-wait = Må kanskje vente på { $people }
batch-duplicate = { $first } og { $second } har { count-objects } felles. Kjøres begge, blir det nye registrert to ganger.

## Time and lists

just-now = akkurat nå
ago = for { $duration } siden
and-more = { $named } og { $more } til
and-last = { $named } og { $last }

## Where a change set stands

progress-not-started = Ikke startet
progress-waiting = Venter
progress-processing = Behandles
progress-done = Utført
progress-post-processed = Utført og etterbehandlet
progress-rejected = Avvist
progress-cancelled = Kansellert
cause-lock = lås
cause-import = resten av en importert låsliste
cause-queue = kø
cause-catalogue = ny datakatalog
cause-system-error = systemfeil
cause-unlocking-error = systemfeil ved opplåsing
cause-validation = valideringsfeil
cause-rights = manglende rettigheter
status-queued = Står i kø
status-waiting = Venter på { $cause }
# The cause is a system error.
status-stopped = Stoppet av { $cause }
status-waiting-not-for-lock = Venter på { $cause }, ikke på en lås
notice-unreadable = Den lagrede teksten til endringssettet kan ikke leses, så ingenting ble skrevet. Send det inn på nytt
file-status = Status i filen: { $status } ({ $codes }).
file-status-blockers = Filen oppgir at disse låsene blokkerer: { $ids }.
status-dry-run-done = Prøvekjøring bestått, ingenting skrevet
status-dry-run = Prøvekjøring: { $status }

## Verdicts

origin-saved-files = i { $names }, lagret { $ago }
origin-files = i { $names }
against-example =
    { $locks ->
        [one] { $locks } eksempellås { $origin }
       *[other] { $locks } eksempellåser { $origin }
    }
# $origin is one of the origin- messages.
against = { count-locks } { $origin }
verdict-clear = Ingen låser i veien
verdict-uncertain = Usikkert
verdict-blocked = Blokkert
verdict-rejected = Vil bli avvist
certainty-blocks = Blokkerer
certainty-may-block = Kan blokkere
headline-only-for-named-owner = Dette gjelder bare hvis { $owner }, som eier forhåndslås { $id }, sender det inn.
headline-only-for-owner = Dette gjelder bare hvis eieren av forhåndslås { $id } sender det inn.
headline-clear = Ingen låser i veien. Sjekket mot { $against }.
headline-may-block = Usikkert: { count-locks } kan blokkere.
headline-gap = Usikkert: fant ingen låser i veien, men ikke alt kunne sjekkes.
headline-blocked-and-more = Blokkert av { count-locks }, og { $more } til kan blokkere.
headline-blocked = Blokkert av { count-locks }.
headline-rejected = Vil bli avvist, uansett låser.
grounds-located = { $located } av { count-objects } er stedfestet.
grounds-against = Sjekket mot { $against }.
grounds-pre-lock = Settet oppgir forhåndslås { $id }, som { $owner } eier, så den står ikke i veien.
unchecked-submitter = Bare eieren av låsen kan sende inn settet.
unchecked-parents = For { count-objects } er det ikke sjekket at hver datter ender opp med én mor.
unchecked-rights-and-properties = Rettigheter og egenskaper er ikke sjekket.
unchecked-rights = Rettigheter er ikke sjekket.
reason-same-type = Samme type er låst her
reason-related-type = En tilknyttet type er låst her
reason-network = Selve vegnettet er låst her
reason-touching = Strekningene ligger bare inntil hverandre
reason-unknown-relation = En annen type er låst her, og objektet kan høre til den. Datakatalogen vil gi svar
reason-unknown-lock = Det går ikke helt fram av låsen hva den dekker
provisional = Ligger under en normallås, så dataene kan bli endret: { $ids }
trial-only = Bare i eksempelet.
caveat-engine-gap = Motoren kjenner bare det som er importert eller registrert i den, og avviser et sett som ikke kan sjekkes fullt ut.
caveat-own-rules = Dette følger Veglås' egne regler. Filer du slipper inn, følger NVDBs, der det kan være uvisst om en lås blokkerer.
caveat-invented = Disse låsene er oppdiktet. Legg til låslisten fra NVDB for å få svar som gjelder der.
trial-mark = Sjekket mot oppdiktede låser
unchecked-lanes = Det er heller ikke låser på et annet nivå av samme veg, for eksempel et kjørefelt.

## Buttons

copied = Kopiert.
not-copied = Nettleseren ville ikke kopiere dette: { $text }

## Asking first

confirm-where = Dette gjøres i { $name }.
confirm-reason = Begrunnelse, som blir loggført
confirm-go-back = Gå tilbake

## Around every page

no-storage-given = denne siden har ikke fått noe sted å lagre
source-away = Kilden svarer ikke ({ $cause }). Veglås prøver videre, og det du har skrevet, blir beholdt.
source-read-ago = Det som vises, ble lest { $ago }.
not-stored = Ingenting her blir lagret ({ $cause }). Alt er borte når siden lukkes, med mindre du eksporterer det under Kilde.
working = Arbeider …
dismiss-notice = Lukk
skip-to-content = Hopp til innholdet
# The name of this file's language, in that language.
language-name = Norsk bokmål
theme-auto = Systemtema
theme-light = Lyst
theme-dark = Mørkt
language = Språk
theme = Tema
source-is = Kilde: { $name }
example-data = Eksempeldata
as-administrator = { $name }, administrator
act-as = Opptre som
signed-out-here-only = Du er logget ut her. Serveren svarte ikke, så der varer innloggingen til den utløper.
sign-out = Logg ut
sign-out-loses = Det du ikke har lagret, går tapt.
menu = Meny

## Long lists

show-more = Vis flere ({ $left } igjen)
pager-range = { $first }–{ $last } av { $counted }
pager-previous = Forrige
pager-next = Neste
nothing-matches = Ingen treff
clear-filter = Nullstill filteret
past-the-end = Ingen av { $counted } er på denne siden
first-page = Gå til første side
filters-in-use = Filtre (i bruk)
filters = Filtre

## Loading

loading = Laster …
load-failed = Kunne ikke laste: { $cause }.
try-again = Prøv igjen
lookup-silent = API Les svarer ikke.
lookup-begun = Slår opp objekter …
lookup-progress = Slår opp objekter … { $done } av { $known }
lookup-failed = Ikke alt ble slått opp: { $cause }.
lookup-again = Slå opp på nytt
lookup-stop = Stopp

## A lock, wherever it is mentioned

lock-name = Lås { $id }
lock-forgotten = Kanskje glemt
lock-mutual-wait = Gjensidig venting
lock-processing = Behandlingslås

## The report

report-conflicts = Hvem blokkerer?
column-where = Hvor
column-type = Type
any-type = Alle typer
column-why = Hvorfor
column-your-objects = Dine objekter
report-rejections = Hvorfor blir det avvist?
report-gaps = Dette kunne ikke sjekkes
report-concerns = Gjelder:

## The diagram

diagram-title = Hvor på vegen?
diagram-help = Hver stripe er et stykke veg, i meter der de er kjent, og ellers fra start (0) til slutt (1). Skravering og loddrette streker viser hvor ditt møter en lås.
diagram-drag = Dra i ditt eget felt for å tegne en strekning, eller for å flytte en av endene.
lane-set = Endringssettet
lane-your-set = Ditt endringssett
your-lock = Din lås
lane-no-conflict = Ingen konflikt

## A change set, wherever it is mentioned

set-waiting-for = { $owner }, har ventet i { $duration }
sets-partial-view = Bare administratorer ser andres endringssett, så det kan være flere enn du ser her.
set-start = Start
set-start-effect = Et sett blir skrevet så snart ingen lås blokkerer det.
set-restart = Prøv på nytt
set-restart-effect = Et sett blir forsøkt igjen nå.
set-cancel = Kanseller
set-cancel-effect = Et kansellert sett blir aldri skrevet, og kan ikke startes igjen.
set-action-question = { $verb }: { count-sets }?
set-action-done = Utført for { count-sets }.
status-ended = Avsluttet
dry-run = Prøvekjøring

## Signing in

no-source = Dette elementet har ingen kilde.
connecting = Kobler til kilden …
sign-in-wrong-or-realm = { sign-in-wrong } Jobber du utenfor Statens vegvesen, velg EXTERNAL.
sign-in-wrong = Feil brukernavn eller passord.
sign-in-to = Logg inn i { $name }
sign-in-expired = Innloggingen er utløpt, eller ble ikke godtatt.
user-name = Brukernavn
password = Passord
realm = Brukertype
sign-in = Logg inn
token-instead = Bruk et token i stedet
token = Token
token-use = Bruk tokenet
realm-employee = Statens vegvesen
realm-external = Fylke, kommune eller firma
realm-service = Tjenestebruker

## The event log

event-log = Hendelseslogg
event-registered = Registrert
event-started = Startet og lagt i kø
event-restarted = Startet på nytt
event-blocked = Blokkert av { $blockers }
event-released = Frigitt: { $released }
event-published = Etterbehandlet
event-noted = Notat endret
event-confirmed = Merket som fortsatt i bruk
event-unknown = Noe annet skjedde
event-by = { $event } av { $user }
quoted = «{ $text }»
event-repeated = { $event } ({ $times } ganger, sist { $time })

## What if a lock were released

what-if-nothing = Ingen endringssett som du kan se, venter på dette.
what-if-total = { $runs } av { count-sets } vil gå gjennom.
what-if-runs = Vil gå gjennom
what-if-may-run = Kan gå gjennom; ikke alt kunne sjekkes
what-if-waits = Venter fortsatt på { $blockers }

## The Blockers page

message-lock-taken = { $id }, opprettet { $date }
message-to-owner =
    Hei { $name },

    Låsen din ({ $lock }) dekker { $scope } på { $places }. Disse endringssettene venter på den:

    { $waiting }

    Kan du frigi den hvis du ikke trenger den lenger? Hvis du trenger den, når regner du med å være ferdig?
message-subject = Trenger du fortsatt lås { $id }?
message-title = En melding til eieren
copy = Kopier
message-mail = Åpne som e-post
blockers-none = Ingenting venter på en lås
blockers-none-seen = Ingen sett som du kan se, venter på en lås
blockers-begin = Sjekk en fil før du sender den inn
what-if = Hva om?
what-if-help = Kryss av for låser for å se hvilke sett som faktisk går gjennom uten dem.
blocker-harm = Den holder igjen { count-sets }, som til sammen har ventet i { $duration }.
what-if-tick = Hva om lås { $id } ble frigitt?

## A change set's page

set-notify = Varsle meg om alle settene mine, så lenge denne fanen er åpen
set-open-in-preview = Åpne i forhåndssjekken
set-checked-now = Sjekket nå. { $verdict }
replace-owner-only = Bare eieren kan dele opp et ventende sett og sende inn delene.
set-named-blockers = Fra låslisten: { count-locks }
set-blocker-gone = Lås { $id } står ikke i den siste låslisten.
set-attempts = Forsøk så langt: { $attempts }.
set-next-attempt = Neste forsøk kommer { $time }, eller så snart en av låsene forsvinner.
set-is-dry-run = Dette er en prøvekjøring, som ikke skriver noe.
set-cancelling = Kansellering er bestilt.
set-long-wait-for-lock = Det er lenge. Spør eierne om de fortsatt trenger låsene; under Blokkeringer ligger en ferdig melding.
set-long-wait = Det er lenge. Start det på nytt, og si fra til dem som drifter kilden om det ikke hjelper.
id = Id
set-updated = Sist endret
set-catalogue = Datakatalogversjon
set-pre-lock = Forhåndslås
set-name = Endringssett { $name }
set-content-hidden = Du kan se statusen til dette settet, men ikke innholdet.
whole-set = Hele settet
notice-error = Feil
notice-warning = Advarsel
notice-note = Notabene
notices-title = Advarsler og notabener
column-operation = Operasjon
set-official = Åpne det i NVDBs kontrollpanel
set-waiting-since = Settet har ventet siden { $date }, i { $duration }.
set-not-found = Ingen av de siste endringssettene dine har en id som begynner med { $name }
set-ambiguous = { count-sets } har en id som begynner med { $name }

## Replacing a waiting set with its parts

replace = Del opp og send inn
replace-effect = De { $parts } delene blir registrert. Så kanselleres settet, og først når det er bekreftet, startes delene. Rekker settet å kjøre, kanselleres delene i stedet.
replace-other-client = Settet ble sendt av { $name }, som vil se det som kansellert og kanskje aldri får vite hva som skjedde med delene.
replace-interrupted = Oppdelingen av dette settet er påbegynt, men ikke fullført.
replace-resume = Fortsett
replace-done = Settet er kansellert, og de { $parts } delene er startet.
replace-too-late = Settet ble ferdig før det kunne kanselleres, så delene er kansellert i stedet.
replace-undone = Settet ble aldri rørt, og delene er kansellert. Du kan dele det opp på nytt.
replace-pending = Settet har ikke stoppet ennå. Trykk Fortsett her om litt.
replace-not-waiting = Ingenting ble gjort: settet venter ikke lenger, eller noen deler det opp allerede.
replace-untrusted = Ingenting ble gjort: noen andre har endret loggen for oppdelingen, eller den er laget av en nyere Veglås.

## The Change sets page

owner-or-client = Eier eller klient
client = Klient
received-from = Mottatt fra
received-until = Mottatt til
progress = Fremdrift
reason = Årsak
select-set = Velg { $name }
status = Status
received = Mottatt
select-all = Velg alle på siden
export-csv = Eksporter CSV
sets-none = Ingen endringssett ennå
sets-begin = Sjekk og send inn ett
open-by-id = Åpne med id, eller med en lenke til kontrollpanelet
open = Åpne
counted-with-dry-runs =
    { $dry ->
        [one] { $label } ({ $total }, hvorav { $dry } prøvekjøring)
       *[other] { $label } ({ $total }, hvorav { $dry } prøvekjøringer)
    }
counts-include-dry-runs = Antallene tar med prøvekjøringer, som denne kilden teller sammen med resten.

## Drafts

draft = Utkast
column-kind = Type
draft-replacement = Ufullført oppdeling
lock = Lås
change-set = Endringssett
owner = Eier
draft-this-browser = Denne nettleseren
column-changed = Endret
draft-changed-by = { $ago } av { $user }
column-action = Handling
drafts-kept-here = Denne kilden har ikke utkast, så de lagres i denne nettleseren.
drafts-none = Ingen utkast ennå
drafts-begin = Lagre en lås eller et endringssett fra forhåndssjekken
draft-delete = Slett
draft-delete-effect = Lenken slutter å virke for alle.
difference-mine = Mitt:
difference-theirs = Deres:
difference-none = De to er like.
difference-rest = Resten av filen
draft-not-saved = Ikke lagret: velg under Utkast hva du vil beholde.
draft-kept-as = Tatt vare på som { $name } til siden lukkes.
draft-saved-as = Lagret som { $name }.
draft-merged = Lagret, med endringene fra dere begge.
name = Navn
draft-save = Lagre utkast
draft-deleted = Utkastet er slettet. Lagre det på nytt for å beholde det.
draft-edited = Du har endringer som ikke er lagret.
draft-fleeting = Det forsvinner når siden lukkes.
draft-saved = Lagret.
draft-link = Lenke til utkastet
draft-copy-link = Kopier lenken
draft-copy-name = { $name } (kopi)
draft-conflict = { $user } har lagret utkastet etter at du åpnet det. Ditt er ikke lagret ennå.
draft-keep-both = Behold begges endringer
draft-save-copy = Lagre mitt som en kopi
draft-keep-mine = Behold mitt
draft-keep-theirs = Behold deres
draft-is-deleted = «{ $name }» er slettet.

## A lock's page

lock-released = Lås { $id } er frigitt.
lock-confirmed = Den blir ikke merket som glemt de neste 7 dagene.
lock-release = Frigi
lock-release-question = Frigi lås { $id }?
lock-still-working = Meld at arbeidet pågår
lock-official = Åpne den i NVDBs kontrollpanel, der den kan frigis
note-saved = Notatet er lagret.
note-label = Et notat til dem som venter
note-save = Lagre notatet
lock-absent = Ingen har denne låsen
lock-unknown = Det er ukjent om noen har denne låsen
lock-blocks = Hvis den ble frigitt
lock-see-all = Se låsene som finnes
mutual-wait = Settene venter på hverandres forhåndslåser. Det varer til noen kansellerer et sett og frigir låsen.
lock-its-set = Endringssettet som har låsen
column-mode = Låstype
column-relevance = Lokasjonsrelevans
lock-covers = Hva dekker den?
lock-taken-at = Opprettet
lock-confirmed-at = Sist meldt i bruk
lock-task = Oppdrag
lock-extent = Omfang
details = Detaljer
note-bad-date = Ikke lagret: det er ikke en dato.
note-until = Ventes å vare til

## The Locks page

any = Alle
at-least = Minst { $duration }
filter-place = Veglenkesekvens eller vegsystemreferanse
link-sequence = Veglenkesekvens
filter-type = Type (navn eller id)
origin = Opphav
locks-none-found = Fant ingen, men listen over låser er ufullstendig eller utdatert.
locks-none = Ingenting er låst
compose-lock = Sett opp en lås
column-types = Typer
age = Alder

## The example

example-spent = Eksempelet er allerede sendt inn her, så dette viser hvordan det så ut først. Vil du sende det inn igjen, laster du eksempelet på nytt under Kilde.
example-intro = Denne oppdiktede filen endrer åtte ting langs en veg. Sender du alt samlet, må alle vente på de få som møter en lås.
example-try = { example-intro } Prøv å sende inn bare den ledige delen, under «{ parts-title }».
example-rest = Den delen er på vei, og dette er resten. Send inn den også, så blir den stående og vente. Åpne så hver lås og frigi den, slik eksempelets administrator kan. Da går settet gjennom av seg selv.
trial-on = Du prøver filen din i eksempelet. Ingenting her sier noe om hva NVDB vil gjøre.
trial-leave = Gå ut av eksempelet
trial-off = Låsene i denne kilden er oppdiktet, så filen din trenger en ekte låsliste. Lagre en med «veglas fetch FIL --server prod --out lagret» og slipp filene her, eller jobb mot NVDB med «veglas serve --nvdb prod».
trial-enter = Prøv den i eksempelet

## Choosing files

rules-nvdb = Som i NVDB
rules-veglas = Som på en Veglås-server
files-title = Valgte filer
file-removed = Fjernet { $name }.
undo = Angre
rules = Regler
files-override-source = Så lenge du har valgt en låsliste, lagrede objekter eller en datakatalog, brukes ikke kildens låser.
file-unfinished = Ikke ferdig
file-unsaved = { $what }, ikke lagret
file-show = Vis
file-edit = Rediger
file-save = Lagre som fil
file-replace = Bytt ut
file-saved-ago = { $what }, lagret { $ago }
file-example = Eksempel
remove = Fjern { $name }
file-change-set = Endringssett: { count-objects }
file-lock = Foreslått lås: { count-stretches }
file-locks-page = Låsliste: { count-locks } av { $total }
file-locks-no-total = Låsliste: { count-locks }, uten totalantall
file-locks = Låsliste: { count-locks }
file-objects = Lagrede objekter: { $objects }
file-catalogue = Datakatalog: { count-types }
pasted-name = tekst limt inn { $time }
drop-help = Slipp endringssett, en låsliste, lagrede objekter, en datakatalog eller vegnett her, i den rekkefølgen du vil. De forlater ikke nettleseren.
choose-files = Velg filer
paste-text = Lim inn tekst
paste-label = XML eller JSON
paste-read = Les teksten
unread-unopened = den kunne ikke åpnes som fil
unread-empty-list = dette er en tom liste, og den kan gjelde hva som helst. Hva er den?
unread-is-locks = En låsliste: ingenting er låst
unread-is-objects = Lagrede objekter: ingen ble funnet
unread-replace = Bytt den ut
unread-dismiss = Se bort fra den
file-roads =
    { $total ->
        [one] Vegnett: { $total } segment
       *[other] Vegnett: { $total } segmenter
    }

## Composing a lock

lock-piece = Lås { $number } av { $total }
advice-title = Slik kan du få låsen
advice-free = Dette er ledig: { $places }.
advice-trim = Kort ned til det ledige
advice-secondary = En sekundærlås, som bare er for lesing, møter ingen lås her.
advice-make-secondary = Gjør den sekundær
advice-cut = Del den i { count-locks }
held-up-title = Hva vil den holde igjen?
held-up-count = { $found } av { count-sets } som venter, og som du kan lese.
form-unknown-type = Ukjent type
form-mode-for = Låstype for { $name }
form-no-such-type = Navnet passer ikke på én bestemt type. Velg en fra listen, eller skriv id-en.
form-modes-help = Normal er for å endre. Sekundær er for å lese, og andre kan lese samtidig.
form-network = Vegnettlås: selve vegnettet endres
form-stretches = Strekninger
form-stretches-help = For eksempel 0.1-0.4@4242, én på hver linje. En id alene er hele veglenkesekvensen.
form-type = Vegobjekttype (navn eller id)
form-add = Legg til
form-no-such-road = Ingenting ble lagt til, for ingen veg har referansen { $name }.
form-reference = Vegsystemreferanser, som EV6 S1D1 m200-450; FV30 S2D1
form-find = Finn

## The Preview page

preview-title = Blir det blokkert?
preview-text = Teksten i filen
preview-inputs = Hva vil du sjekke?
preview-file = En fil
origin-host = som denne siden har oppgitt
preview-submitter = Hvem skal sende det inn? Brukernavn
pre-lock-name = Forhåndslås for { $name }
pre-lock-partial-name = Forhåndslås for bare den kjente delen av { $name }
pre-lock-preview = Sjekk en forhåndslås som dekker settet
pre-lock-partial = Den kan bare dekke det som er kjent.
preview-needs-more = Svaret kommer her så snart låsen har en type og en strekning.
preview-unreadable = Du får ikke svar før dette er rettet: { $cause }
preview-nothing-given = Det er ikke oppgitt noe endringssett.
preview-needs-proposal = Legg til et endringssett eller sett opp en lås, så kommer svaret her.
preview-reading = Leser { $name } …

## Submitting, and taking a lock

part-is-submitted = Delen er sendt inn.
lock-taken = Du har nå lås { $id }. Forhåndssjekken tilbyr å sende inn et endringssett under den.
lock-refused = Ikke innvilget: den blokkeres av { $blockers }. Forslaget ditt ligger her fortsatt.
lock-take = Ta låsen
submit = Send inn
dry-run-verb = Prøvekjør
submit-effect = Settet blir registrert og startet.
submit-not-clear = Noe kan stå i veien, så settet kan måtte vente eller bli avvist.
dry-run-effect = Settet venter på låser som andre sett, men ingenting blir skrevet.
part-number = del { $number }
submit-part-effect = Den har { count-objects }. Resten blir liggende her.
submit-repeat = Noen av objektene er sendt inn før. Fortsetter du, blir nye objekter registrert to ganger.
submitted = Sendt inn
submit-comparing = Sammenligner med de andre settene dine …
submit-not-compared = Det er ukjent om disse objektene er sendt inn før: { $cause }.
submit-has-receipt = Filen viser at den er sendt inn før. Med mindre det settet er kansellert eller avvist, blir nye objekter registrert to ganger.
submit-compared-with = Det er sammenlignet med de åpne settene dine og de { $total } siste. Eldre sett kan ha de samme objektene.
repeat-shared = { count-objects } felles

## The first screen

welcome-change-set = En fil med endringer i vegobjekter, som fartsgrenser og kummer. Enten skrives alt, eller ingenting.
welcome-lock = Noen har holdt av bestemte vegobjekttyper på bestemte strekninger. Endringer der må vente til låsen frigis.
welcome-sequence = En nummerert vegstrekning. Posisjonene går fra 0 til 1, så 0.1-0.4@4242 er en del av nummer 4242.
welcome-title = Få svar før du sender inn
welcome-text = En endring i Nasjonal vegdatabank kan bli stående i ukevis bak en annens lås. Veglås viser hvem som står i veien, hvor på vegen, og hva du kan sende nå.
welcome-try = Prøv eksempelet

## Setting up a server

set-up-done = Du er administrator. Legg til andre med «veglas user add».
set-up-help = Velg brukernavn og passord for administratoren. Lenken virker én gang.
set-up-password = Passord, minst 8 tegn
set-up-create = Opprett administratoren

## The Source page

import-refused = { $name }: { $cause } ({ count-files } importert før den).
import-done = { count-files } importert.
import-lacks = { import-done } Listen mangler { count-locks }, så importer de andre sidene også.
data-restored = Alt er gjenopprettet.
source-connected = Tilkoblet
source-holds = { count-locks } i { $name }.
import-unfinished = Bare noen sider av en låsliste er importert. Til resten kommer, regnes ingenting som ledig, ingen låser innvilges, og endringssett må vente.
import-end = Fortsett uten resten
import-end-effect = Låsene på sidene som mangler, vil ikke blokkere noe her, og endringssettene som venter, går videre.
source-sandbox = Dette er et komplett låssystem som kjører i nettleseren din og blir der. Ingenting sendes til NVDB.
source-reload = Les alt på nytt
source-switch = Bruk en annen kilde
source-address = Adressen til en Veglås-server
source-connect = Koble til
source-origins = Serveren må godta kall fra denne siden. NVDB godtar bare godkjente adresser, så bruk «veglas serve --nvdb prod» for å nå NVDB.
source-back = Tilbake til { $address }
source-use-browser = Bruk denne nettleseren
clock = Klokke
clock-help = Her er klokken { $time }. Still den fram for å se nye forsøk, og låser som blir gamle.
data-loss = Alle låser, endringssett, objekter og utkast her blir slettet. Eksporter dem først hvis du vil kunne hente dem tilbake.
data-restore = Gjenopprett
data-title = Dine egne data
data-import-help = Som administrator kan du importere låslister, lagrede objekter, en datakatalog og vegnett. Start tomt først for å bli kvitt eksempelet.
data-import = Importer filer
data-start-empty = Start tomt
data-load-example = Last eksempelet på nytt
data-export-help = En nettleser kan tømme lageret sitt, så eksporter det du vil beholde.
data-export = Eksporter alt
data-restore-file = Gjenopprett fra en fil

## The pages' names

page-preview = Forhåndssjekk
page-change-sets = Endringssett
page-locks = Låser
page-blockers = Blokkeringer
page-drafts = Utkast
page-source = Kilde
page-set-up = Sett opp denne serveren
page-not-found = Siden finnes ikke
page-overview = Oversikt

## Doing something on the source

command-in-doubt = Det er uvisst om det gikk gjennom, så se etter før du prøver igjen: { $cause }
command-failed = Det gikk ikke: { $cause }

## What an embedding page has given

given-locks = sidens låsliste
given-objects = sidens objekter
given-catalogue = sidens datakatalog
given-proposal = Forslaget ditt
given-roads = sidens veger

## Which source it is

source-this-browser = denne nettleseren
source-server = Veglås-serveren { $address }
origin-example-source = i { $name }, som har eksempeldata
origin-source = i { $name }
origin-read-at = { $origin }, lest kl. { $time }

## Notifications


## A change set's contents

row-rejected = Har feil
row-may-block = Kan være blokkert
row-held-back = Venter med familien
row-elsewhere = I et annet sett
row-not-written = Ikke skrevet
row-dry-run = Besto prøvekjøring
row-written = Skrevet
object-version = Versjon
object-start = Gyldig fra
object-end = Gyldig til
object-cascade = Kaskade
object-cascades = Døtrene følger med
object-provisional = Objektet, eller et objekt det berører, ligger under en annens normallås. Det som er lagret der, kan snart bli endret.
object-parents = Mødre
object-children = Døtre
properties-unreadable = Egenskapene kan ikke leses: { $cause }
contents-search = Søk i objektene
contents-sort = Sorter etter
column-part = Del
column-verdict = Status
column-notices = Meldinger
column-new-id = Ny id
show-objects = Vis de { $objects } objektene
show-ids = Vis alle { $total }
properties = Egenskaper
properties-none = Objektet har ingen.
properties-not-given = Kilden oppgir ikke hva som er lagret for denne versjonen.
properties-need-source = Det som er lagret nå, vises når filen sjekkes mot en kilde.
stored-object = { $name } { $id }, versjon { $version }
stored-object-missing = Kilden har ikke dette objektet.
property-attachment = Et vedlegg
property-by-id = Egenskap { $id }
property-removed = fjernes
properties-unnamed = En datakatalog lest med inkluder=egenskapstyper gir navn, enheter og tillatte verdier. «veglas fetch» lagrer en slik.
row-provisional = Foreløpig
contents-title = Innhold: { count-objects }
contents-only = Bare radene for: { $about }
contents-all = Vis alle radene
notice-and-similar = (og lignende)

## What a change set is, and why it waits

summary-changes = Endrer { $what }
summary-ends = Lukker { $what }
tally-new =
    { $objects ->
        [one] { $objects } nytt
       *[other] { $objects } nye
    }
tally-changed = { $objects } endret
tally-ended = { $objects } lukket
waiting-for-people = venter på { $people }
on-sequence = veglenkesekvens { $id }
on-road = { $what } på { $place }
summary-others = { $objects } andre objekter
objects-of-5 =
    { $count ->
        [one] { $count } rekkverk
       *[other] { $count } rekkverk
    }
objects-of-14 =
    { $count ->
        [one] { $count } rekkverksende
       *[other] { $count } rekkverksender
    }
objects-of-60 =
    { $count ->
        [one] { $count } bru
       *[other] { $count } bruer
    }
objects-of-79 =
    { $count ->
        [one] { $count } stikkrenne
       *[other] { $count } stikkrenner
    }
objects-of-83 =
    { $count ->
        [one] { $count } kum
       *[other] { $count } kummer
    }
objects-of-87 =
    { $count ->
        [one] { $count } belysningspunkt
       *[other] { $count } belysningspunkter
    }
objects-of-95 =
    { $count ->
        [one] { $count } skiltpunkt
       *[other] { $count } skiltpunkter
    }
objects-of-96 =
    { $count ->
        [one] { $count } skiltplate
       *[other] { $count } skiltplater
    }
objects-of-105 =
    { $count ->
        [one] { $count } fartsgrense
       *[other] { $count } fartsgrenser
    }
objects-of-174 =
    { $count ->
        [one] { $count } gangfelt
       *[other] { $count } gangfelt
    }
objects-of-241 =
    { $count ->
        [one] { $count } vegdekke
       *[other] { $count } vegdekker
    }
objects-of-297 =
    { $count ->
        [one] { $count } kommentar
       *[other] { $count } kommentarer
    }
objects-of-581 =
    { $count ->
        [one] { $count } tunnel
       *[other] { $count } tunneler
    }
objects-of-591 =
    { $count ->
        [one] { $count } høydebegrensning
       *[other] { $count } høydebegrensninger
    }

## Parts that have been sent

whole-written = { $written } av { $total } er skrevet
part-from = { part-of }, fra
whole-parts = Delene
set-sent-elsewhere = Andre sett har objektene

## A rejected set

rejection-why = Hvorfor ble det avvist?
rest-send = Send resten
rest-size = Uten de avviste objektene og familiene deres er { $left } av { count-objects } igjen.
rest-download = Last ned resten
set-nothing-written = Ingenting i det ble skrevet.

## Explaining a wait to someone else

statement-what = Denne endringen i vegdatabanken er sendt inn, men kan ikke skrives så lenge andre har låst de samme stedene.
statement-lock = Lås { $id }, { $holder }: { $scope }, på { $places }.
statement-blockers = Den venter på:
statement-source = Endringssett { $id } i { $name }, per { $time }.
statement-copy = Kopier forklaring
statement-print = Skriv ut
statement-total = Det er { count-locks } i alt.
statement-owner = Den ble sendt av { $owner }.

## The overview

step-resume = Fullfør oppdelingen
step-undismiss = Hent tilbake
step-errors = Se feilene
step-dismiss = Jeg er ferdig med dette settet
step-whom = Se hvem du kan spørre
part-of =
    { $total ->
        [one] Del { $number }
       *[other] Del { $number } av { $total }
    }
whole-file = En fil som ble sendt i deler
overview-waited = I { $duration }.
set-replaced = Erstattet av delene
overview-none = Du har ingen endringssett her ennå
overview-about = Dine egne endringssett i { $name }.
overview-needs = Trenger deg
overview-moved = Nytt siden sist
overview-seen = Merk som sett
overview-earlier = Tidligere
overview-all = Alle endringssett
needs-rejected = { $sets } er avvist
needs-waiting = { $sets } venter
needs-start = { $sets } er aldri startet
needs-nothing = Ingen av endringssettene dine trenger deg.
needs-total = { count-sets } trenger deg: { $which }.
needs-dry-runs =
    { $sets ->
        [one] Av dem som trenger deg, er { $sets } en prøvekjøring.
       *[other] Av dem som trenger deg, er { $sets } prøvekjøringer.
    }

## The source's validator

validate = Valider
validation-failed = Kilden vil avvise settet.
validation-passed = Den fant ingen feil. Den ser bare på filen, ikke på lagrede objekter eller låser.
validation-title = Hva sier validatoren?

## Roads and the map

count-segments =
    { $total ->
        [one] { $total } vegsegment
       *[other] { $total } vegsegmenter
    }
error-road-ambiguous = flere kommuner har en veg som heter { $reference }, så sett kommunenummeret foran
count-overlaps = { $overlaps } overlapp
map-unplaced = Ikke på kartet, eller bare delvis, fordi geometri mangler: { $what }.
flaw-unreadable = { $name } (wkt kan ikke leses)
flaw-unknown-srid = { $name } (ukjent srid { $id })
flaw-no-srid = { $name } (ingen srid)
flaw-out-of-range = { $name } (koordinatene passer ikke til srid)
map-flaws = Geometri som ikke kan brukes: { $what }.
sequences-named =
    { $total ->
        [one] Veglenkesekvens { $ids }
       *[other] Veglenkesekvenser { $ids }
    }
reason-other-level = Låsen ligger på et annet detaljnivå av samme veg, for eksempel et kjørefelt, og NVDB sier ikke om det teller
reason-shared-node = Låsen dekker også noder, og vegnettet utelukker ikke at denne svingen ligger i en av dem
map-background = Bakgrunnskart. Det forteller { $host } hvor du ser.
map-background-failed = Noe av bakgrunnen kunne ikke lastes.
map-road-credit = NVDBs vegnett: Statens vegvesen, NLOD
map-failed = Kartet kunne ikke lastes. Diagrammet og tabellene sier det samme.
map-label = Kart. Piltastene flytter det, pluss og minus zoomer, og Enter klikker midt i.
map-zoom-in = Zoom inn
map-zoom-out = Zoom ut
map-home = Vis alt
map-previous = Velg forrige på kartet
map-next = Velg neste på kartet
map-too-wide = Zoom inn for å hente vegene her.
chosen-overlap = Overlapp med lås { $id } på { $place }
chosen-lock = Lås { $id }, holdt av { $owner }, på { $place }
chosen-unplaced = (ikke på kartet)
chosen-row = Vis raden
chosen-zoom = Zoom dit
chosen-vegkart = Åpne i Vegkart
draw-off = Et klikk velger det som er der.
draw-first = Klikk på to punkter på en veg for å legge til strekningen mellom dem.
draw-second = Klikk nå der strekningen slutter.
draw-no-road = Der er det ingen veg. Klikk på en.
draw-not-one-road = De to punktene er ikke på én sammenhengende veg, så ingenting ble lagt til.
draw-add = Legg til strekning
draw-choose = Velg
draw-again = Begynn på nytt
legend-proposal = Forslag
legend-blocks = Lås som blokkerer
legend-may-block = Lås som kan blokkere
legend-overlap = Overlapp
legend-other-lock = Annen lås
map-export = Last ned GeoJSON
map-needs-roads = For å få kart, slipp veglenkesekvenser eller segmenter fra les-API-et på Forhåndssjekk.
overlap-other-level = Låsen ligger på { $place }.
filter-road-help = En veg skrives som E39, FV30 S2 eller EV6 S1D1 m200-450.
filter-municipality-help = En kommune oppgis med nummer, for eksempel 5001.
filter-municipality = Kommunenummer
locks-unplaced = { count-locks } ligger på veger som ikke er kjent, og er utelatt.
filter-road = Veg
overview-hidden = { $sets } sett ligger andre steder, og er utelatt.
overview-unplaced = { $sets } kan ikke stedfestes, og blir stående i listen.
problem-unknown-direction = retning er «{ $value }», men må være MED eller MOT

## Being told what happens

event-written = Endringssettet { $name } er skrevet.
event-dry-run-passed = Prøvekjøringen { $name } gikk gjennom, og skrev ingenting.
event-rejected = Endringssettet { $name } er avvist.
event-cancelled = Endringssettet { $name } er kansellert.
event-now-blocked = Endringssettet { $name } venter nå på { $blockers }.
event-blocker = lås { $id }, holdt av { $owner }
event-waited-a-week = Endringssettet { $name } har ventet i minst en uke, siden { $date }.
event-holds-up = Låsen din { $id } holder igjen et endringssett fra { $owner }.
event-signed-out = Innloggingen har utløpt, så endringssettene dine blir ikke fulgt.

## The map

legend-possible-overlap = Overlapp som kan blokkere

## Refusals about locks

refusal-stale-lock = lås { $id } er endret etter den versjonen
refusal-not-waiting = ingen av endringssettene dine venter på lås { $id }
refusal-no-such-user = det finnes ingen bruker som heter { $name }

## A lock and those who wait for it

what-if-held-up = Ville bli holdt igjen av { $blockers }
what-if-rejected = Ville bli avvist
what-if-rejected-later = Ville bli avvist ved start
what-if-estimate = Dette er et anslag ut fra de ventende settene du kan lese, høyst 100. Andre sett kan komme først, og kilden sier ikke hvilken rekkefølge de kjøres i, eller om den godtar innholdet.
under-lock = Send inn under lås { $id }
under-lock-effect = Endringssettet oppgir låsen din, og venter derfor ikke på den. Det blir avvist hvis du frigir eller overdrar låsen før settet er skrevet.
under-lock-release = Frigi låsen når settet er skrevet
set-of-another = Et endringssett fra { $owner }
event-changed = Endret
event-handed-over = Overdratt
event-asked = Forespørsel om plass i { $blockers } sendt
event-waited = Et endringssett fra { $owner } hadde ventet i { $duration }
event-covered = { $event }. Fram til da dekket den { $scope } på { $places }
event-was-held = { $event }. Fram til da ble den holdt av { $owner }
waiter-needs = Trenger { $places }
waiter-asked = Ba om plass { $when }
waiter-give-room = Gi plass
waiter-needs-all = Det trenger alle strekningene i låsen.
waiters-none = Ingen venter på den.
room-is-asked = Du har bedt om plass
room-asked = Eieren ser forespørselen i oversikten sin, og kan svare i låsens notat.
room-ask = Be om plass
what-if-warning = { count-sets } ville bli avvist for godt.
what-if-holds-up = Den ville komme i veien for { count-sets }.
what-if-none = Ingen endringssett ville bli berørt.
message-cut = De møter låsen din bare på { $places }. Resten kan du beholde.
lock-change = Endre
lock-hand-over = Overdra
change-done = Lås { $id } er endret.
change-title = Endre hva den dekker
change-save = Endre låsen
hand-over-title = Overdra den til en annen bruker
hand-over-save = Overdra låsen
hand-over-to = Brukernavnet til den nye eieren
hand-over-effect = Bare eierens endringssett kan oppgi en lås. De som oppgir den nå, og ikke er skrevet ennå, blir avvist.
change-blocked = Den kan ikke dekke det, på grunn av andre låser:
change-help = Her ser du hva endringen ville føre til, før du lagrer den.
change-stale = Låsen er endret etter at du begynte. Denne siden viser den slik den er nå.
change-go-on = Fortsett med min endring
change-close = La den være som den er
lock-waiters = Hvem som venter på den
lock-was-held = { $owner } hadde den til { $time }.
lock-covered = Hva den dekket
locks-held = Aktive
locks-released = Frigitte
column-held-up = Holdt igjen
released-harm = { count-sets }, i til sammen { $duration }
released-limit = Bare de siste { count-locks } er med i søket og eksporten.
released-export = Eksporter som CSV
released-none = Ingen frigitte låser er registrert.
my-locks = Mine låser
my-locks-unknown = Denne kilden viser ikke hvem låsene dine holder igjen.
my-lock-holds-up = Den holder igjen { count-sets }. Åpne den for å gi plass, eller for å svare i notatet.
under-lock-replaces = Settet som venter, blir kansellert, og en kopi tar plassen.
column-released = Frigitt
