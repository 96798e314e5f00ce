<?xml version="1.0" encoding="UTF-8"?>
<!-- Example data: a lock to change speed limits and read guardrails on an invented road. -->
<lås xmlns="http://nvdb.vegvesen.no/apiskriv/domain/lock/v1">
  <vegnettlås>false</vegnettlås>
  <vegobjekttyper>
    <vegobjekttype typeId="105"><låstype>NORMAL</låstype></vegobjekttype>
    <vegobjekttype typeId="5"><låstype>SEKUNDÆR</låstype></vegobjekttype>
  </vegobjekttyper>
  <lokasjon>
    <veglenkesekvens id="4242" fra="0.45" til="0.85"/>
  </lokasjon>
</lås>
