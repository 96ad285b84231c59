# Model-labelled facts about the project thread
- question: Which radio module was chosen, what was the objection, and how was it resolved?
  parts:
    - {value: CV-210, about: [radio|module], sources: [project-1]}
    - {value: [34%, 34 percent], about: [packets|packet], sources: [project-15]}
    - {value: HX-9, about: [radio|module], sources: [project-30]}
- question: What does the bill of materials come to per unit?
  value: $43.95
  old: [$41.80]
  about: [bill of materials|BOM]
  sources: [project-3, project-18]
- question: Which grower wants to host the pilot?
  value: Hollow Creek
  about: [pilot]
  sources: [project-4]
- question: How much battery life may be promised to customers?
  value: [three years, 3 years]
  about: [battery]
  qualifiers: ["no more than|not more than|at most|up to|maximum"]
  sources: [project-5]
- question: How many of last year's returns were caused by the battery door?
  value: "87"
  about: [battery door]
  sources: [project-7]
- question: When is the pilot build?
  value: April 20
  old: [April 6]
  about: [pilot build|build]
  sources: [project-8, project-26]
- question: What does Brightwater Plastics charge for the enclosure tooling?
  value: $18,500
  about: [Brightwater|tooling|mold]
  sources: [project-10]
- question: How much too warm did the green housing read?
  value: ["2.3 degrees", "2.3"]
  about: [green]
  sources: [project-13]
- question: Where is the emissions pre-scan booked?
  value: Tanager Labs
  about: [emissions|pre-scan]
  sources: [project-14]
- question: What list price did Marcus put down?
  value: $129
  about: [list price|price]
  sources: [project-17]
- question: Who should be called about getting into the pilot site?
  value: Anselmo
  about: [foreman|call|contact]
  sources: [project-19]
- question: Under what name will the sensor be sold?
  value: Perch
  about: [sold|name|named|box]
  sources: [project-21]
- question: What is the new sensor's default reporting interval?
  value: [10 minutes, ten minutes, 10-minute]
  about: [reporting|interval|reports]
  sources: [project-22]
- question: When does the printer need the final packaging artwork?
  value: March 13
  about: [artwork]
  sources: [project-25]
- question: Until when has Canada been put off?
  value: "2027"
  about: [Canada|Canadian]
  sources: [project-28]
