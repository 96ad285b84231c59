# Model-labelled facts about the meeting thread
- question: Which date did Tomas propose for the review, and what was the counterproposal?
  parts:
    - {value: May 12, about: [review|Tomas], sources: [meeting-3]}
    - {value: May 14, about: [review|Marcus], sources: [meeting-5]}
- question: What form did Priya want the pre-read to take, and what did Tomas offer instead?
  parts:
    - {value: spreadsheet, about: [pre-read|preread], sources: [meeting-6]}
    - {value: memo, about: [pre-read|preread], sources: [meeting-20]}
- question: Which topic did Ilse want to open with, and which did Gwen want?
  parts:
    - {value: enclosure redesign, about: [open|opening|first|start|agenda], sources: [meeting-7]}
    - {value: churn, about: [open|opening|first|start|agenda], sources: [meeting-15]}
- question: Which room did Hana suggest, and what was Dev's alternative?
  parts:
    - {value: Juniper, about: [room|venue], sources: [meeting-8]}
    - {value: Alder Street Library, about: [room|venue|rent|renting], sources: [meeting-9]}
- question: What start time did Noor propose, and what did Tomas ask for?
  parts:
    - {value: "8:30 am", about: [start|starts|starting|begin], sources: [meeting-10]}
    - {value: ["9:45", "9:45 am"], about: [start|starts|starting|begin], sources: [meeting-13]}
- question: Where did Marcus want to get lunch, and where did Priya?
  parts:
    - {value: Smokehouse Dolly, about: [lunch|food|catering], sources: [meeting-11]}
    - {value: Saffron Cart, about: [lunch|food|catering], sources: [meeting-16]}
- question: How long a slot did Hana suggest for Annika, and how long did Noor want?
  parts:
    - {value: [90 minute, 90 minutes, 90-minute], about: [Annika|guest|slot], sources: [meeting-12]}
    - {value: [25 minutes, 25 minute, 25-minute], about: [Annika|guest|slot], sources: [meeting-14]}
- question: How did Dev want to share the session with absent staff, and what did Ilse prefer?
  parts:
    - {value: [record the whole session, recording], about: [Dev], sources: [meeting-17]}
    - {value: written minutes, about: [Ilse], sources: [meeting-18]}
- question: Which company is the remote guest from?
  value: Veldhaven
  about: [Annika|guest]
  sources: [meeting-1]
- question: When does the board deck lock?
  value: May 27
  about: [board deck|deck]
  sources: [meeting-2]
- question: What is the top complaint in the support tickets?
  value: condensation
  about: [complaint|complaints|tickets]
  sources: [meeting-4]
- question: How much is left in the offsite budget?
  value: $1,150
  old: [$900]
  about: [offsite|budget|room and food]
  sources: [meeting-6, meeting-16]
- question: What is Ilse's rule about photographing the prototypes?
  value: rev C board
  about: [photos|photo|photographs|photographed|pictures]
  qualifiers: ["no|not|never"]
  sources: [meeting-18]
- question: What is the passcode for joining remotely?
  value: "482916"
  about: [passcode|password|code]
  sources: [meeting-19]
- question: Which cost center do purchases for the day go to?
  value: "7340"
  about: [cost center|cost centre]
  sources: [meeting-23]
- question: Who has been asked to facilitate the review?
  value: [Owen Pratt, Owen]
  about: [facilitate|facilitates|facilitator|facilitating]
  sources: [meeting-24]
