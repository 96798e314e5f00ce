<?xml version="1.0" encoding="UTF-8"?>
<!-- Example data: the locks, owners and roads are invented. -->
<låsliste xmlns="http://nvdb.vegvesen.no/apiskriv/domain/lock/v1" antallTotalt="5">
  <lås id="101">
    <eier><brukernavn>anna</brukernavn><fulltNavn>Anna Example</fulltNavn></eier>
    <opprettet>2026-11-20T08:12:00Z</opprettet>
    <opphav>KLASSISK_API</opphav>
    <vegnettlås>false</vegnettlås>
    <vegobjekttyper>
      <vegobjekttype typeId="105"><låstype>NORMAL</låstype></vegobjekttype>
      <vegobjekttype typeId="297"><låstype>NORMAL</låstype></vegobjekttype>
    </vegobjekttyper>
    <lokasjon>
      <veglenkesekvens id="4242" fra="0.25" til="0.6"/>
    </lokasjon>
  </lås>
  <lås id="102">
    <eier><brukernavn>bjorn</brukernavn><fulltNavn>Bjørn Example</fulltNavn></eier>
    <opprettet>2026-12-28T13:40:00Z</opprettet>
    <opphav>KLASSISK_API</opphav>
    <vegnettlås>false</vegnettlås>
    <vegobjekttyper>
      <vegobjekttype typeId="5"><låstype>SEKUNDÆR</låstype></vegobjekttype>
    </vegobjekttyper>
    <lokasjon>
      <veglenkesekvens id="4242" fra="0.5" til="0.9"/>
    </lokasjon>
  </lås>
  <lås id="103">
    <eier><brukernavn>cecilie</brukernavn><fulltNavn>Cecilie Example</fulltNavn></eier>
    <opprettet>2026-12-29T09:05:00Z</opprettet>
    <opphav>KLASSISK_API</opphav>
    <vegnettlås>false</vegnettlås>
    <vegobjekttyper>
      <vegobjekttype typeId="5"><låstype>SEKUNDÆR</låstype></vegobjekttype>
      <vegobjekttype typeId="95"><låstype>SEKUNDÆR</låstype></vegobjekttype>
    </vegobjekttyper>
    <lokasjon>
      <veglenkesekvens id="4242" fra="0.7" til="1"/>
      <veglenkesekvens id="4243" fra="0" til="0.3"/>
    </lokasjon>
  </lås>
  <lås id="104">
    <eier><brukernavn>bjorn</brukernavn><fulltNavn>Bjørn Example</fulltNavn></eier>
    <opprettet>2026-12-30T07:30:00Z</opprettet>
    <opphav>KLASSISK_API</opphav>
    <vegnettlås>true</vegnettlås>
    <lokasjon>
      <veglenkesekvens id="4244" fra="0.4" til="0.8"/>
    </lokasjon>
  </lås>
  <lås id="105">
    <eier><brukernavn>cecilie</brukernavn><fulltNavn>Cecilie Example</fulltNavn></eier>
    <opprettet>2026-12-31T10:00:00Z</opprettet>
    <opphav>KLASSISK_API</opphav>
    <vegnettlås>false</vegnettlås>
    <vegobjekttyper>
      <vegobjekttype typeId="87"><låstype>NORMAL</låstype></vegobjekttype>
    </vegobjekttyper>
    <lokasjon>
      <veglenkesekvens id="4243" fra="0.2" til="0.9"/>
    </lokasjon>
  </lås>
</låsliste>
