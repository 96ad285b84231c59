# Model-labelled facts about the supply agreement (data/document.pdf)
- question: When does the agreement take effect?
  value: August 17
  about: [takes effect|effective|starts|begins]
  sources: [text-0]
- question: How much notice prevents a renewal?
  value: 270 days
  about: [renewal|renew|non-renewal]
  sources: [text-0]
- question: At which plant are the products assembled?
  value: Nampa
  about: [assembly|assembled|manufactured]
  sources: [text-0]
- question: What is the standard lead time?
  value: 45 days
  about: [lead time]
  sources: [text-0]
- question: What is the minimum yearly purchase commitment?
  value: $1,850,000
  about: [commitment|minimum purchase]
  sources: [text-0]
- question: How much safety stock of the humidity element is held?
  value: [fourteen weeks, 14 weeks]
  about: [safety stock]
  sources: [text-0]
- question: What is the limit on an annual price increase?
  value: 3.25%
  about: [increase|increases]
  sources: [text-0]
- question: Who is the supplier's controller, who confirms a change of bank account?
  value: Odalys Ferrand
  about: [controller]
  sources: [text-0]
- question: How long is the inspection period for incoming products?
  value: 21 days
  about: [inspection]
  sources: [text-0]
- question: Who is the referee when the parties disagree over a measurement?
  value: Quillon Metrology
  about: [referee]
  sources: [text-0]
- question: What is the one-time engineering charge?
  value: $146,500
  about: [engineering charge|setup charge]
  sources: [text-0]
- question: Below what first-pass yield must the line stop?
  value: 96.5%
  about: [yield]
  sources: [text-0]
- question: How long is the product warranty?
  value: 38 months
  about: [warranty]
  sources: [text-0]
- question: What share of failed units makes an epidemic failure?
  value: 2.2%
  about: [Defects|epidemic]
  sources: [text-0]
- question: How large is the exchange pool?
  value: 420 units
  about: [exchange pool]
  sources: [text-0]
- question: Who is the escrow agent?
  value: Harrowgate Custody
  about: [escrow]
  sources: [text-0]
- question: What share of the line's staff may be temporary workers?
  value: 18%
  about: [staff|workers]
  qualifiers: [no more than|at most|up to|maximum|limited]
  sources: [text-0]
- question: What limit must the product recall insurance have?
  value: $3,500,000
  about: [recall]
  sources: [text-0]
- question: What is the cap on each party's liability?
  value: $6,250,000
  about: [liability]
  sources: [text-0]
- question: Where is the seat of arbitration?
  value: Salt Lake City
  about: [arbitration]
  sources: [text-0]
- question: How are cartons of the European version sealed?
  value: violet tape
  about: [European]
  sources: [text-0]
- question: What is the highest sleep current allowed?
  value: 7 microamps
  about: [sleep current]
  sources: [text-0]
- question: What is Larkfield's greatest exposure for non-returnable components?
  value: $390,000
  about: [non-returnable]
  sources: [text-0]
- question: Which grower hosts the field trial?
  value: Pennywhistle Farms
  about: [trial]
  sources: [text-0]
- question: How long is the burn-in?
  value: 16 hours
  about: [burn-in]
  sources: [text-0]
- question: How long is the camera footage of the provisioning cabinet kept?
  value: 135 days
  about: [footage]
  sources: [text-0]
- question: How much exit assistance is free of charge?
  value: 320 hours
  about: [assistance]
  sources: [text-0]
- question: At what pressure is a gas cylinder taken out of use?
  value: 200 psi
  about: [cylinder]
  sources: [text-0]
- question: Which disinfectant is approved for returned units?
  value: Verdisan Blue
  about: [disinfectant]
  sources: [text-0]
- question: What is the fee for a wasted site visit?
  value: $430
  about: [wasted visit]
  sources: [text-0]
- question: What fade margin must a survey between crops allow?
  value: 22 dB
  about: [fade margin]
  sources: [text-0]
- question: For how much may a technician settle damage on the spot?
  value: $750
  about: [settle]
  sources: [text-0]
- question: How long is the window for correcting a credit or rebate?
  value: [fifteen months, 15 months]
  about: [correction]
  sources: [text-0]
- question: Which recycler takes the boards of old units?
  value: Second Furrow Recovery
  about: [recycler]
  sources: [text-0]
- question: What award does an operator get for an adopted suggestion?
  value: $260
  about: [award]
  sources: [text-0]
- question: How many identities does the appliance hold in reserve?
  value: 1,750
  about: [reserve]
  sources: [text-0]
- question: How many days of readings does a node's memory hold?
  value: 23 days
  about: [memory]
  sources: [text-0]
- question: Who is the supplier's lender?
  value: Sawtooth Mercantile Bank
  about: [lender]
  sources: [text-0]
- question: Who is the supplier's security officer?
  value: Thaddeus Obuya
  about: [security officer]
  sources: [text-0]
- question: When do the matters left open lapse?
  value: September 30
  about: [lapse]
  sources: [text-0]
