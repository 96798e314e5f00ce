CREATE TABLE public.veglas_revision (
    revision bigint NOT NULL
);
CREATE TABLE public.veglas_rows (
    kind text NOT NULL,
    key text NOT NULL COLLATE pg_catalog."C",
    list_group bigint,
    list_position bigint,
    value text NOT NULL
);
CREATE TABLE public.veglas_schema (
    version bigint NOT NULL
);
CREATE TABLE public.veglas_tokens (
    hash text NOT NULL,
    name text NOT NULL,
    sign_in text NOT NULL,
    password_hash text NOT NULL,
    expires bigint NOT NULL
);
CREATE TABLE public.veglas_users (
    name text NOT NULL,
    full_name text,
    role text NOT NULL,
    password_hash text NOT NULL
);
INSERT INTO public.veglas_revision VALUES (12);
INSERT INTO public.veglas_rows VALUES ('journal', '1', NULL, NULL, '{"revision":1,"changed":[["locks","101"],["locks","102"],["locks","103"],["locks","104"],["locks","105"],["imports","1"],["objects","9001"],["objects","9002"],["objects","9003"],["objects","9004"],["types","105"],["types","297"],["types","5"],["types","79"],["types","83"],["types","87"],["types","95"],["types","96"]]}');
INSERT INTO public.veglas_rows VALUES ('locks', '101', NULL, NULL, '{"lock":{"id":101,"owner":{"userName":"anna","fullName":"Anna Example"},"created":"2026-11-20T08:12:00Z","taskId":null,"origin":"KLASSISK_API","scope":{"network":false,"types":[{"typeId":105,"mode":{"Ok":"normal"},"relevance":null},{"typeId":297,"mode":{"Ok":"normal"},"relevance":null}],"stretches":[{"sequence":4242,"from":0.25,"to":0.6}]}},"note":{"text":null,"confirmed":null,"changeSet":null}}');
INSERT INTO public.veglas_rows VALUES ('locks', '102', NULL, NULL, '{"lock":{"id":102,"owner":{"userName":"bjorn","fullName":"Bjørn Example"},"created":"2026-12-28T13:40:00Z","taskId":null,"origin":"KLASSISK_API","scope":{"network":false,"types":[{"typeId":5,"mode":{"Ok":"secondary"},"relevance":null}],"stretches":[{"sequence":4242,"from":0.5,"to":0.9}]}},"note":{"text":null,"confirmed":null,"changeSet":null}}');
INSERT INTO public.veglas_rows VALUES ('locks', '103', NULL, NULL, '{"lock":{"id":103,"owner":{"userName":"cecilie","fullName":"Cecilie Example"},"created":"2026-12-29T09:05:00Z","taskId":null,"origin":"KLASSISK_API","scope":{"network":false,"types":[{"typeId":5,"mode":{"Ok":"secondary"},"relevance":null},{"typeId":95,"mode":{"Ok":"secondary"},"relevance":null}],"stretches":[{"sequence":4242,"from":0.7,"to":1.0},{"sequence":4243,"from":0.0,"to":0.3}]}},"note":{"text":null,"confirmed":null,"changeSet":null}}');
INSERT INTO public.veglas_rows VALUES ('locks', '104', NULL, NULL, '{"lock":{"id":104,"owner":{"userName":"bjorn","fullName":"Bjørn Example"},"created":"2026-12-30T07:30:00Z","taskId":null,"origin":"KLASSISK_API","scope":{"network":true,"types":[],"stretches":[{"sequence":4244,"from":0.4,"to":0.8}]}},"note":{"text":null,"confirmed":null,"changeSet":null}}');
INSERT INTO public.veglas_rows VALUES ('locks', '105', NULL, NULL, '{"lock":{"id":105,"owner":{"userName":"cecilie","fullName":"Cecilie Example"},"created":"2026-12-31T10:00:00Z","taskId":null,"origin":"KLASSISK_API","scope":{"network":false,"types":[{"typeId":87,"mode":{"Ok":"normal"},"relevance":null}],"stretches":[{"sequence":4243,"from":0.2,"to":0.9}]}},"note":{"text":null,"confirmed":null,"changeSet":null}}');
INSERT INTO public.veglas_rows VALUES ('imports', '1', NULL, NULL, '[101,102,103,104,105]');
INSERT INTO public.veglas_rows VALUES ('objects', '9001', NULL, NULL, '[{"id":9001,"version":2,"typeId":83,"period":{"start":"2019-05-01","end":null},"location":[{"sequence":4242,"from":0.52,"to":0.52}],"children":[[297,9002]],"changedAt":"2025-06-02T10:00:00Z"}]');
INSERT INTO public.veglas_rows VALUES ('objects', '9002', NULL, NULL, '[{"id":9002,"version":1,"typeId":297,"period":{"start":"2019-05-01","end":null},"location":[{"sequence":4242,"from":0.52,"to":0.52}],"children":[],"changedAt":"2025-06-02T10:00:00Z"}]');
INSERT INTO public.veglas_rows VALUES ('objects', '9003', NULL, NULL, '[{"id":9003,"version":1,"typeId":79,"period":{"start":"2019-05-01","end":null},"location":[{"sequence":4243,"from":0.55,"to":0.55}],"children":[],"changedAt":"2025-06-02T10:00:00Z"}]');
INSERT INTO public.veglas_rows VALUES ('objects', '9004', NULL, NULL, '[{"id":9004,"version":1,"typeId":5,"period":{"start":"2019-05-01","end":"2024-08-15"},"location":[{"sequence":4245,"from":0.1,"to":0.5}],"children":[],"changedAt":"2025-06-02T10:00:00Z"},{"id":9004,"version":2,"typeId":5,"period":{"start":"2024-08-15","end":null},"location":[{"sequence":4245,"from":0.1,"to":0.6}],"children":[],"changedAt":"2025-06-02T10:00:00Z"}]');
INSERT INTO public.veglas_rows VALUES ('sources', '9001/2/0000000000000002', NULL, NULL, '{"imported":{
      "id": 9001, "versjon": 2, "typeId": 83, "barn": {"297": [9002]},
      "gyldighetsperiode": {"startdato": "2019-05-01"}, "sistEndret": "2025-06-02T10:00:00Z",
      "stedfesting": {"type": "StedfestingPunkter", "punkter": [{"id": 4242, "posisjon": 0.52}]}
    }}');
INSERT INTO public.veglas_rows VALUES ('sources', '9002/1/0000000000000003', NULL, NULL, '{"imported":{
      "id": 9002, "versjon": 1, "typeId": 297, "barn": {},
      "gyldighetsperiode": {"startdato": "2019-05-01"}, "sistEndret": "2025-06-02T10:00:00Z",
      "stedfesting": {"type": "StedfestingPunkter", "punkter": [{"id": 4242, "posisjon": 0.52}]}
    }}');
INSERT INTO public.veglas_rows VALUES ('sources', '9003/1/0000000000000004', NULL, NULL, '{"imported":{
      "id": 9003, "versjon": 1, "typeId": 79, "barn": {},
      "gyldighetsperiode": {"startdato": "2019-05-01"}, "sistEndret": "2025-06-02T10:00:00Z",
      "stedfesting": {"type": "StedfestingPunkter", "punkter": [{"id": 4243, "posisjon": 0.55}]}
    }}');
INSERT INTO public.veglas_rows VALUES ('sources', '9004/1/0000000000000005', NULL, NULL, '{"imported":{
      "id": 9004, "versjon": 1, "typeId": 5, "barn": {},
      "gyldighetsperiode": {"startdato": "2019-05-01", "sluttdato": "2024-08-15"}, "sistEndret": "2025-06-02T10:00:00Z",
      "stedfesting": {"type": "StedfestingLinjer", "linjer": [{"id": 4245, "startposisjon": 0.1, "sluttposisjon": 0.5}]}
    }}');
INSERT INTO public.veglas_rows VALUES ('sources', '9004/2/0000000000000006', NULL, NULL, '{"imported":{
      "id": 9004, "versjon": 2, "typeId": 5, "barn": {},
      "gyldighetsperiode": {"startdato": "2024-08-15"}, "sistEndret": "2025-06-02T10:00:00Z",
      "stedfesting": {"type": "StedfestingLinjer", "linjer": [{"id": 4245, "startposisjon": 0.1, "sluttposisjon": 0.6}]}
    }}');
INSERT INTO public.veglas_rows VALUES ('types', '105', NULL, NULL, '{"id":105,"name":"Fartsgrense","parents":[],"childRelations":[],"overlapAutomation":true}');
INSERT INTO public.veglas_rows VALUES ('types', '297', NULL, NULL, '{"id":297,"name":"Kommentar","parents":[5,79,83,87,95,96,105],"childRelations":[],"overlapAutomation":false}');
INSERT INTO public.veglas_rows VALUES ('types', '5', NULL, NULL, '{"id":5,"name":"Rekkverk","parents":[],"childRelations":[],"overlapAutomation":false}');
INSERT INTO public.veglas_rows VALUES ('types', '79', NULL, NULL, '{"id":79,"name":"Stikkrenne/Kulvert","parents":[],"childRelations":[],"overlapAutomation":false}');
INSERT INTO public.veglas_rows VALUES ('types', '83', NULL, NULL, '{"id":83,"name":"Kum","parents":[79],"childRelations":[],"overlapAutomation":false}');
INSERT INTO public.veglas_rows VALUES ('types', '87', NULL, NULL, '{"id":87,"name":"Belysningspunkt","parents":[],"childRelations":[],"overlapAutomation":false}');
INSERT INTO public.veglas_rows VALUES ('types', '95', NULL, NULL, '{"id":95,"name":"Skiltpunkt","parents":[],"childRelations":[],"overlapAutomation":false}');
INSERT INTO public.veglas_rows VALUES ('types', '96', NULL, NULL, '{"id":96,"name":"Skiltplate","parents":[95],"childRelations":[],"overlapAutomation":false}');
INSERT INTO public.veglas_rows VALUES ('meta', 'meta', NULL, NULL, '{"format":1,"seed":"a7cb47d7eec8c8fa35cd4f1f3dd1376e625dbefbd1e5c062968847a303fcf665","clock":"2027-01-02T17:18:20.390000Z","clockOffset":0,"example":false,"lastLock":106,"issuedLocks":[[106,106]],"lastObject":9005,"lastSerial":27,"lastPosition":1798910300390000}');
INSERT INTO public.veglas_rows VALUES ('journal', '2', NULL, NULL, '{"revision":2,"changed":[["locks","106"]]}');
INSERT INTO public.veglas_rows VALUES ('journal', '3', NULL, NULL, '{"revision":3,"changed":[["locks","106"]]}');
INSERT INTO public.veglas_rows VALUES ('locks', '106', NULL, NULL, '{"lock":{"id":106,"owner":{"userName":"anna","fullName":null},"created":"2027-01-02T17:18:17.302000Z","taskId":null,"origin":"VEGLAS","scope":{"network":false,"types":[{"typeId":5,"mode":{"Ok":"normal"},"relevance":null}],"stretches":[{"sequence":1,"from":0.0,"to":1.0}]}},"note":{"text":"until Friday","confirmed":null,"changeSet":null}}');
INSERT INTO public.veglas_rows VALUES ('journal', '4', NULL, NULL, '{"revision":4,"changed":[["sets","e6ecc796-4734-45be-b317-e61df1c1f99c"],["groups","0"],["eras","1798910297312000"]]}');
INSERT INTO public.veglas_rows VALUES ('eras', '1798910297312000', NULL, NULL, '{"2":1,"6":1,"7":1}');
INSERT INTO public.veglas_rows VALUES ('bodies', 'e6ecc796-4734-45be-b317-e61df1c1f99c', NULL, NULL, '{"registrer":{"vegobjekter":[{"typeId":5,"tempId":"a","stedfesting":{"punkt":[{"veglenkesekvensNvdbId":1,"posisjon":0.5}]}}]},"datakatalogversjon":"2.41","eksternRef":"waits"}');
INSERT INTO public.veglas_rows VALUES ('events', 'e6ecc796-4734-45be-b317-e61df1c1f99c/0000000000000008', NULL, NULL, '{"at":"2027-01-02T17:18:17.312000Z","step":"registered","user":"Øystein","reason":null,"locks":[]}');
INSERT INTO public.veglas_rows VALUES ('journal', '5', NULL, NULL, '{"revision":5,"changed":[["sets","e6ecc796-4734-45be-b317-e61df1c1f99c"],["groups","0"],["groups","1"],["groups","2"],["eras","1798910297312000"]]}');
INSERT INTO public.veglas_rows VALUES ('groups', '0', NULL, NULL, '{"id":0,"key":{"owner":"Øystein","client":null,"progress":"IKKE_STARTET","reason":null},"count":0}');
INSERT INTO public.veglas_rows VALUES ('groups', '1', NULL, NULL, '{"id":1,"key":{"owner":"Øystein","client":null,"progress":"VENTER","reason":"I_KØ"},"count":0}');
INSERT INTO public.veglas_rows VALUES ('sets', 'e6ecc796-4734-45be-b317-e61df1c1f99c', 2, 1798910297312000, '{"id":"e6ecc796-4734-45be-b317-e61df1c1f99c","catalogueVersion":"2.41","reference":"waits","status":{"progress":"VENTER","reason":"VENTER_PÅ_LÅS","received":"2027-01-02T17:18:17.312000Z","updated":"2027-01-02T17:18:19.042000Z","owner":"Øystein","client":null,"dryRun":false,"cancelRequested":false,"blockingLocks":[106],"notices":{"errors":[],"warnings":[],"notes":[]},"objects":[]},"listing":{"group":2,"position":1798910297312000},"options":{"dryRun":false,"noLocking":false,"delaySeconds":0},"preLock":null,"started":9,"attempts":2,"setbacks":2,"due":"2027-01-02T17:18:22.933000Z","processingLocks":[]}');
INSERT INTO public.veglas_rows VALUES ('events', 'e6ecc796-4734-45be-b317-e61df1c1f99c/000000000000000a', NULL, NULL, '{"at":"2027-01-02T17:18:17.316000Z","step":"started","user":"Øystein","reason":null,"locks":[]}');
INSERT INTO public.veglas_rows VALUES ('events', 'e6ecc796-4734-45be-b317-e61df1c1f99c/000000000000000b', NULL, NULL, '{"at":"2027-01-02T17:18:17.316000Z","step":"processing","user":null,"reason":null,"locks":[]}');
INSERT INTO public.veglas_rows VALUES ('events', 'e6ecc796-4734-45be-b317-e61df1c1f99c/000000000000000c', NULL, NULL, '{"at":"2027-01-02T17:18:17.316000Z","step":"blocked","user":null,"reason":null,"locks":[106]}');
INSERT INTO public.veglas_rows VALUES ('journal', '6', NULL, NULL, '{"revision":6,"changed":[["sets","c4c63f32-1158-4d77-9fd4-a3675662372f"],["groups","3"],["eras","1798910297312000"]]}');
INSERT INTO public.veglas_rows VALUES ('groups', '2', NULL, NULL, '{"id":2,"key":{"owner":"Øystein","client":null,"progress":"VENTER","reason":"VENTER_PÅ_LÅS"},"count":1}');
INSERT INTO public.veglas_rows VALUES ('bodies', 'c4c63f32-1158-4d77-9fd4-a3675662372f', NULL, NULL, '{"registrer":{"vegobjekter":[{"typeId":5,"tempId":"a","stedfesting":{"punkt":[{"veglenkesekvensNvdbId":2,"posisjon":0.5}]}}]},"datakatalogversjon":"2.41","eksternRef":"done"}');
INSERT INTO public.veglas_rows VALUES ('events', 'c4c63f32-1158-4d77-9fd4-a3675662372f/000000000000000e', NULL, NULL, '{"at":"2027-01-02T17:18:17.320000Z","step":"registered","user":"øystein","reason":null,"locks":[]}');
INSERT INTO public.veglas_rows VALUES ('journal', '7', NULL, NULL, '{"revision":7,"changed":[["sets","c4c63f32-1158-4d77-9fd4-a3675662372f"],["groups","3"],["groups","4"],["groups","5"],["eras","1798910297312000"],["objects","9005"]]}');
INSERT INTO public.veglas_rows VALUES ('groups', '3', NULL, NULL, '{"id":3,"key":{"owner":"øystein","client":null,"progress":"IKKE_STARTET","reason":null},"count":0}');
INSERT INTO public.veglas_rows VALUES ('groups', '4', NULL, NULL, '{"id":4,"key":{"owner":"øystein","client":null,"progress":"VENTER","reason":"I_KØ"},"count":0}');
INSERT INTO public.veglas_rows VALUES ('sets', 'c4c63f32-1158-4d77-9fd4-a3675662372f', 6, 1798910297320000, '{"id":"c4c63f32-1158-4d77-9fd4-a3675662372f","catalogueVersion":"2.41","reference":"done","status":{"progress":"UTFØRT_OG_ETTERBEHANDLET","reason":null,"received":"2027-01-02T17:18:17.320000Z","updated":"2027-01-02T17:18:19.323000Z","owner":"øystein","client":null,"dryRun":false,"cancelRequested":false,"blockingLocks":[],"notices":{"errors":[],"warnings":[],"notes":[]},"objects":[]},"listing":{"group":6,"position":1798910297320000},"options":{"dryRun":false,"noLocking":false,"delaySeconds":0},"preLock":null,"started":15,"attempts":1,"setbacks":0,"due":null,"processingLocks":[]}');
INSERT INTO public.veglas_rows VALUES ('results', 'c4c63f32-1158-4d77-9fd4-a3675662372f', NULL, NULL, '{"notices":{"errors":[],"warnings":[],"notes":[]},"objects":[{"tempId":"a","nvdbId":9005,"version":1,"notices":{"errors":[],"warnings":[],"notes":[]}}]}');
INSERT INTO public.veglas_rows VALUES ('events', 'c4c63f32-1158-4d77-9fd4-a3675662372f/0000000000000010', NULL, NULL, '{"at":"2027-01-02T17:18:17.323000Z","step":"started","user":"øystein","reason":null,"locks":[]}');
INSERT INTO public.veglas_rows VALUES ('events', 'c4c63f32-1158-4d77-9fd4-a3675662372f/0000000000000011', NULL, NULL, '{"at":"2027-01-02T17:18:17.323000Z","step":"processing","user":null,"reason":null,"locks":[]}');
INSERT INTO public.veglas_rows VALUES ('events', 'c4c63f32-1158-4d77-9fd4-a3675662372f/0000000000000013', NULL, NULL, '{"at":"2027-01-02T17:18:17.323000Z","step":"done","user":null,"reason":null,"locks":[]}');
INSERT INTO public.veglas_rows VALUES ('objects', '9005', NULL, NULL, '[{"id":9005,"version":1,"typeId":5,"period":{"start":"2027-01-02","end":null},"location":[{"sequence":2,"from":0.5,"to":0.5}],"children":[],"changedAt":"2027-01-02T17:18:17.323000Z"}]');
INSERT INTO public.veglas_rows VALUES ('sources', '9005/1/0000000000000012', NULL, NULL, '{"changeSet":"c4c63f32-1158-4d77-9fd4-a3675662372f"}');
INSERT INTO public.veglas_rows VALUES ('journal', '8', NULL, NULL, '{"revision":8,"changed":[]}');
INSERT INTO public.veglas_rows VALUES ('documents', '82d01e70-6c8e-4cb4-8d3b-83bdf965d910', NULL, NULL, '{"id":"82d01e70-6c8e-4cb4-8d3b-83bdf965d910","name":"plan","kind":"","owner":"anna","version":"2bc1342516","modified":"2027-01-02T17:18:17.327000Z","modified_by":"anna","content":null}');
INSERT INTO public.veglas_rows VALUES ('contents', '82d01e70-6c8e-4cb4-8d3b-83bdf965d910', NULL, NULL, '{"step":1}');
INSERT INTO public.veglas_rows VALUES ('journal', '9', NULL, NULL, '{"revision":9,"changed":[]}');
INSERT INTO public.veglas_rows VALUES ('preferences', 'anna', NULL, NULL, '{"theme":"dark"}');
INSERT INTO public.veglas_rows VALUES ('journal', '10', NULL, NULL, '{"revision":10,"changed":[["sets","e6ecc796-4734-45be-b317-e61df1c1f99c"],["groups","2"],["eras","1798910297312000"]]}');
INSERT INTO public.veglas_rows VALUES ('journal', '12', NULL, NULL, '{"revision":12,"changed":[["sets","60102eae-837b-4b5a-9e49-5a1aed1c5007"],["groups","7"],["eras","1798910297312000"]]}');
INSERT INTO public.veglas_rows VALUES ('events', 'e6ecc796-4734-45be-b317-e61df1c1f99c/0000000000000017', NULL, NULL, '{"at":"2027-01-02T17:18:19.042000Z","step":"processing","user":null,"reason":null,"locks":[]}');
INSERT INTO public.veglas_rows VALUES ('events', 'e6ecc796-4734-45be-b317-e61df1c1f99c/0000000000000018', NULL, NULL, '{"at":"2027-01-02T17:18:19.042000Z","step":"blocked","user":null,"reason":null,"locks":[106]}');
INSERT INTO public.veglas_rows VALUES ('journal', '11', NULL, NULL, '{"revision":11,"changed":[["sets","c4c63f32-1158-4d77-9fd4-a3675662372f"],["groups","5"],["groups","6"],["eras","1798910297312000"]]}');
INSERT INTO public.veglas_rows VALUES ('groups', '5', NULL, NULL, '{"id":5,"key":{"owner":"øystein","client":null,"progress":"UTFØRT","reason":null},"count":0}');
INSERT INTO public.veglas_rows VALUES ('groups', '6', NULL, NULL, '{"id":6,"key":{"owner":"øystein","client":null,"progress":"UTFØRT_OG_ETTERBEHANDLET","reason":null},"count":1}');
INSERT INTO public.veglas_rows VALUES ('events', 'c4c63f32-1158-4d77-9fd4-a3675662372f/0000000000000019', NULL, NULL, '{"at":"2027-01-02T17:18:19.323000Z","step":"post-processed","user":null,"reason":null,"locks":[]}');
INSERT INTO public.veglas_rows VALUES ('sets', '60102eae-837b-4b5a-9e49-5a1aed1c5007', 7, 1798910300390000, '{"id":"60102eae-837b-4b5a-9e49-5a1aed1c5007","catalogueVersion":null,"reference":"unreadable","status":{"progress":"IKKE_STARTET","reason":null,"received":"2027-01-02T17:18:20.390000Z","updated":"2027-01-02T17:18:20.390000Z","owner":"anna","client":null,"dryRun":false,"cancelRequested":false,"blockingLocks":[],"notices":{"errors":[],"warnings":[],"notes":[]},"objects":[]},"listing":{"group":7,"position":1798910300390000},"options":{"dryRun":false,"noLocking":false,"delaySeconds":0},"preLock":null,"started":0,"attempts":0,"setbacks":0,"due":null,"processingLocks":[]}');
INSERT INTO public.veglas_rows VALUES ('groups', '7', NULL, NULL, '{"id":7,"key":{"owner":"anna","client":null,"progress":"IKKE_STARTET","reason":null},"count":1}');
INSERT INTO public.veglas_rows VALUES ('bodies', '60102eae-837b-4b5a-9e49-5a1aed1c5007', NULL, NULL, '<endringssettxmlns="urn:x"><eksternRef>unreadable</eksternRef><registrer><vegobjekter><vegobjekt typeId="5" tempId="a"><stedfesting><punkt veglenkesekvensNvdbId="9" posisjon="0.5"/></stedfesting></vegobjekt></vegobjekter></registrer></endringssett>');
INSERT INTO public.veglas_rows VALUES ('events', '60102eae-837b-4b5a-9e49-5a1aed1c5007/000000000000001b', NULL, NULL, '{"at":"2027-01-02T17:18:20.390000Z","step":"registered","user":"anna","reason":null,"locks":[]}');
INSERT INTO public.veglas_schema VALUES (1);
INSERT INTO public.veglas_tokens VALUES ('228b727217172e604f55d00049dd2d901ac9626daae53d8fb387b0edc5bf550f', 'admin', '228b727217172e604f55d00049dd2d901ac9626daae53d8fb387b0edc5bf550f', '$argon2id$v=19$m=19456,t=2,p=1$ZP2g6b5QTqCs8ChPvvrL4A$wCHyR6Vt753kmCYZFLcOwg+zcFJh74Ue8uNoTCTNorE', 1801502297226);
INSERT INTO public.veglas_tokens VALUES ('c17bd13492c9c124f34a0140b8010be773849ce434ddb7607a36e278e502993a', 'admin', '228b727217172e604f55d00049dd2d901ac9626daae53d8fb387b0edc5bf550f', '$argon2id$v=19$m=19456,t=2,p=1$ZP2g6b5QTqCs8ChPvvrL4A$wCHyR6Vt753kmCYZFLcOwg+zcFJh74Ue8uNoTCTNorE', 1798911197227);
INSERT INTO public.veglas_tokens VALUES ('c75c4e9cc804b2edb12deb9410bbf4a969b198b728a1bee9f167a073fc42fcfa', 'anna', 'c75c4e9cc804b2edb12deb9410bbf4a969b198b728a1bee9f167a073fc42fcfa', '$argon2id$v=19$m=19456,t=2,p=1$jMeIS0gRgmL5eA8qFVMa1A$JvL9DGVNdOwxCDoyF+fXWvPZeL9LdqrPwYkSRPDT2NM', 1801502297250);
INSERT INTO public.veglas_tokens VALUES ('6eb330594dd115f861f72494d1378de45be933c1b3063ccf3fb40f755f6ea3f4', 'anna', 'c75c4e9cc804b2edb12deb9410bbf4a969b198b728a1bee9f167a073fc42fcfa', '$argon2id$v=19$m=19456,t=2,p=1$jMeIS0gRgmL5eA8qFVMa1A$JvL9DGVNdOwxCDoyF+fXWvPZeL9LdqrPwYkSRPDT2NM', 1798911197251);
INSERT INTO public.veglas_tokens VALUES ('1e97bf9fb5cb09fa2e3c29ca5abb0aca2e6be536d97bd3eedf2f4cce71b1caae', 'Øystein', '1e97bf9fb5cb09fa2e3c29ca5abb0aca2e6be536d97bd3eedf2f4cce71b1caae', '$argon2id$v=19$m=19456,t=2,p=1$YPOuJxGIGIdDo+PqsKdxzw$moaZTRn34q0AIscgc62ZBlQ+S47CVGhHNeQbnhJZINY', 1801502297273);
INSERT INTO public.veglas_tokens VALUES ('8a56acecf8539dfb9b5ce271b3806a0b2b8e84110594d6e89816f6aad017cd16', 'Øystein', '1e97bf9fb5cb09fa2e3c29ca5abb0aca2e6be536d97bd3eedf2f4cce71b1caae', '$argon2id$v=19$m=19456,t=2,p=1$YPOuJxGIGIdDo+PqsKdxzw$moaZTRn34q0AIscgc62ZBlQ+S47CVGhHNeQbnhJZINY', 1798911197274);
INSERT INTO public.veglas_tokens VALUES ('5cdaba13e45fc414d89bbb761dee68d16e2fcc2709d33c460d918b35102fbe06', 'øystein', '5cdaba13e45fc414d89bbb761dee68d16e2fcc2709d33c460d918b35102fbe06', '$argon2id$v=19$m=19456,t=2,p=1$MduUikDhWZfQgzMVPcSERw$k0DXlGWapSGaQnm9NwfT8bBjaSD3tk062qIuiXD3VEw', 1801502297296);
INSERT INTO public.veglas_tokens VALUES ('45bfc7f25f043a0ada544368a767f89125c7a8f2d01cc20ce0e5ae8a618d9e16', 'øystein', '5cdaba13e45fc414d89bbb761dee68d16e2fcc2709d33c460d918b35102fbe06', '$argon2id$v=19$m=19456,t=2,p=1$MduUikDhWZfQgzMVPcSERw$k0DXlGWapSGaQnm9NwfT8bBjaSD3tk062qIuiXD3VEw', 1798911197297);
INSERT INTO public.veglas_users VALUES ('admin', NULL, 'admin', '$argon2id$v=19$m=19456,t=2,p=1$ZP2g6b5QTqCs8ChPvvrL4A$wCHyR6Vt753kmCYZFLcOwg+zcFJh74Ue8uNoTCTNorE');
INSERT INTO public.veglas_users VALUES ('anna', NULL, 'user', '$argon2id$v=19$m=19456,t=2,p=1$jMeIS0gRgmL5eA8qFVMa1A$JvL9DGVNdOwxCDoyF+fXWvPZeL9LdqrPwYkSRPDT2NM');
INSERT INTO public.veglas_users VALUES ('Øystein', NULL, 'user', '$argon2id$v=19$m=19456,t=2,p=1$YPOuJxGIGIdDo+PqsKdxzw$moaZTRn34q0AIscgc62ZBlQ+S47CVGhHNeQbnhJZINY');
INSERT INTO public.veglas_users VALUES ('øystein', NULL, 'user', '$argon2id$v=19$m=19456,t=2,p=1$MduUikDhWZfQgzMVPcSERw$k0DXlGWapSGaQnm9NwfT8bBjaSD3tk062qIuiXD3VEw');
ALTER TABLE ONLY public.veglas_rows
    ADD CONSTRAINT veglas_rows_pkey PRIMARY KEY (kind, key);
ALTER TABLE ONLY public.veglas_tokens
    ADD CONSTRAINT veglas_tokens_pkey PRIMARY KEY (hash);
ALTER TABLE ONLY public.veglas_users
    ADD CONSTRAINT veglas_users_pkey PRIMARY KEY (name);
CREATE INDEX veglas_by_group ON public.veglas_rows USING btree (list_group, list_position) WHERE (list_position IS NOT NULL);
CREATE INDEX veglas_by_position ON public.veglas_rows USING btree (list_position, list_group) WHERE (list_position IS NOT NULL);
