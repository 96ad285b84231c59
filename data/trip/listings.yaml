# What the trip agent's calendar, flight and hotel tools look things up in. All fictional.
calendar:
  2026-09-18: [Demo units boxed for the courier, "10:00 Sprint review", "13:00 Writing (no meetings)"]
  2026-09-21: ["9:15 Standup", "11:00 Talk rehearsal with Dev", "15:00 Pricing with Priya"]
  2026-10-02: ["9:15 Standup", "10:30 Handover with Tomas", "13:00 Writing (no meetings)"]
  2026-10-03: ["9:00 Idris soccer", "13:35 Portland to Amsterdam"]
  2026-10-04: ["8:25 Land in Amsterdam"]
  2026-10-05: ["10:00 GlasTech opens", "13:00 Walk the hall with Joost", "17:30 Speakers' drinks"]
  2026-10-06: ["11:00 Sound check", "14:20 Talk, main stage", "19:30 Dinner with Joost"]
  2026-10-07: ["10:00 Kasgroep warehouse", "18:00 Product sync (call)"]
  2026-10-08: ["10:00 Train to Berlin", "18:30 One-to-one with Gwen (call)"]
  2026-10-09: ["9:30 Spreegrün", No school for Idris]
  2026-10-11: ["12:45 Berlin to Copenhagen", "18:00 Call home"]
  2026-10-12: ["9:00 Nordlys Urter", "18:15 Standup (call, optional)"]
  2026-10-13: ["17:00 Estufas do Tejo"]
  2026-10-15: ["11:20 Lisbon to Portland (on hold)"]
  2026-10-16: [Out of office, "16:00 Idris swim lesson"]
  2026-10-20: ["8:15 Dentist", "11:00 Trip debrief with Gwen"]

flights:  # daily: airline and number, departure, arrival, stops, fare in euros
  Amsterdam to Berlin:
    - [Polder Air PD 171, "06:50", "08:10", nonstop, 74]
    - [Baltwing BW 204, "09:25", "10:45", nonstop, 118]
    - [Polder Air PD 175, "12:10", "13:30", nonstop, 131]
    - [Polder Air PD 179, "16:45", "18:05", nonstop, 126]
    - [Baltwing BW 210, "20:30", "21:50", nonstop, 89]
  Berlin to Copenhagen:
    - [Baltwing BW 312, "07:05", "08:05", nonstop, 58]
    - [Skarv SV 642, "10:15", "11:15", nonstop, 124]
    - [Baltwing BW 318, "12:45", "13:45", nonstop, 96]
    - [Polder Air PD 176, "14:10", "18:35", via Amsterdam, 173]
    - [Skarv SV 648, "19:40", "20:40", nonstop, 109]
  Copenhagen to Lisbon:
    - [Baltwing BW 551, "06:00", "08:50", nonstop, 79]
    - [Polder Air PD 122, "07:20", "12:05", via Amsterdam, 134]
    - [Andorinha AD 753, "09:40", "12:30", nonstop, 148]
    - [Skarv SV 907, "11:15", "14:05", nonstop, 186]
    - [Andorinha AD 757, "12:05", "14:55", nonstop, 212]
  Lisbon to Portland:
    - [Polar Atlantic PT 64, "06:35", "15:50", via Reykjavik, 598]
    - [Cascadia Air CS 215, "11:20", "20:45", via Newark, 684]
    - [Andorinha AD 237, "13:05", "23:10", via San Francisco, 771]
    - [Cascadia Air CS 219, "15:30", "23:55", via Chicago, 905]

hotels:  # name, district, euros a night, what guests say
  Amsterdam:
    - [Linden House, Jordaan, 198, quiet canal and small rooms]
    - [Hotel Reiger, De Pijp, 214, building work until December]
    - [The Westhal Inn, by the venue, 305, full of people wearing badges]
    - [Pakhuis Negen, Oost, 176, steep stairs and no elevator]
    - [Botel Marijke, Noord, 121, a ferry ride from everything]
  Berlin:
    - [Pension Amsel, Prenzlauer Berg, 142, creaky floors and a good breakfast]
    - [Hotel Kranich, Mitte, 289, smart but chilly]
    - [Hof Sieben, Kreuzberg, 167, a club in the basement]
    - [Gasthaus am Anger, Marzahn, 88, nothing open after eight]
    - [Spreebogen Suites, by the station, 231, reliable and forgettable]
  Copenhagen:
    - [Hotel Perron, by the station, 198, ask for the courtyard side]
    - [Kajhuset, Nyhavn, 342, pretty and loud]
    - [Villa Hyld, Frederiksberg, 221, lends bicycles]
    - [Sovesal, Nørrebro, 94, shared bathrooms]
    - [Terminal Lodge, at the airport, 163, triple glazing]
  Lisbon:
    - [Casa das Andorinhas, Graça, 156, a roof terrace and a long climb]
    - [Hotel Farol do Cais, Baixa, 238, central with trams under the window]
    - [Pátio Azul, Bairro Alto, 119, earplugs on the pillow]
    - [Palácio Limoeiro, Chiado, 410, a former embassy]
    - [Residencial Oriente, by the station, 102, plain and spotless]
    - [Quinta do Miradouro, Alfama, 187, taxis cannot reach the door]
    - [Jardim Estrela Rooms, Estrela, 171, leafy and a little far]
