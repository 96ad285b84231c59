# Model-labelled facts about the Q3 budget thread (data/budget.mbox)
- question: What is the spending ceiling for Q3?
  value: $612,000
  old: ["$640,000", "$598,000"]
  about: [ceiling]
  sources: [budget-1, budget-142, budget-243]
- question: What will hosting cost for the quarter?
  value: $38,700
  old: ["$52,000"]
  about: [hosting|cloud]
  sources: [budget-17, budget-157]
- question: What will the launch campaign cost?
  value: $53,900
  old: ["$68,000", "$51,500"]
  about: [campaign]
  sources: [budget-25, budget-102, budget-259]
- question: What will the climate chamber cost?
  value: $29,800
  old: ["$27,500"]
  about: [chamber]
  sources: [budget-87, budget-225]
- question: How many seasonal agents will support hire?
  value: [two seasonal, "2 seasonal"]
  old: [three seasonal, "3 seasonal"]
  about: [agents|agent|staff]
  sources: [budget-39, budget-167]
- question: How many grower visits will Noor make?
  value: [eight, "8"]
  old: [twelve, "12"]
  about: [visits]
  sources: [budget-48, budget-198]
- question: Where will the offsite be held?
  value: Alder Creek Grange
  old: [Heron Point Lodge]
  about: [offsite]
  sources: [budget-57, budget-151]
- question: How large is the contingency?
  value: $30,000
  old: ["$45,000"]
  about: [contingency]
  sources: [budget-60, budget-243]
- question: When does the board meet on the budget?
  value: June 25
  old: [June 18]
  about: [board]
  sources: [budget-133, budget-202]
- question: On what date is the offsite?
  value: September 18
  old: [September 11]
  about: [offsite]
  sources: [budget-156, budget-264]
- question: At what rate is the warranty reserve accrued?
  value: 2.4%
  about: [warranty]
  sources: [budget-8]
- question: What is the monthly rent from July?
  value: $21,400
  about: [rent]
  sources: [budget-13]
- question: Which agency does Marcus want for the launch?
  value: [Fable & Furrow, Fable and Furrow]
  about: [agency|agencies]
  sources: [budget-25]
- question: Which customer did Dev suggest for the case study?
  value: Stonecrop
  about: [case study]
  sources: [budget-47]
- question: What planning rate is used for the euro?
  value: 1.16 dollars
  about: [euro]
  sources: [budget-56]
- question: After what age are readings rolled up to hourly averages?
  value: 18 months
  about: [hourly|rollup]
  sources: [budget-66]
- question: Which insurer will take over the product liability policy?
  value: Cascadia Mutual
  about: [liability|insurance|insurer]
  sources: [budget-76]
- question: What is the trade-in credit for an old gateway?
  value: $60
  about: [trade-in]
  sources: [budget-83]
- question: What will three-phase power for the lab cost?
  value: $3,850
  about: [three-phase]
  sources: [budget-106]
- question: Which firm will do the security audit?
  value: Blackthorn
  about: [Tomas|audit]
  sources: [budget-110]
- question: What is each person's yearly training allowance?
  value: $1,200
  about: [training]
  sources: [budget-119]
- question: What will European certification cost?
  value: $22,300
  about: [certification]
  sources: [budget-122]
- question: What is the lowest cash balance that the bank allows?
  value: $750,000
  about: [cash|covenant]
  qualifiers: [never|not|no|minimum|at least|above]
  sources: [budget-142]
- question: What is the Q3 revenue forecast?
  value: $1,730,000
  about: [revenue|forecast]
  sources: [budget-164]
- question: Which laboratory will calibrate the reference instruments?
  value: Meridian Standards
  about: [calibration|calibrate]
  sources: [budget-173]
- question: Which trade show was dropped?
  value: San Diego
  about: [pulling|pull|pulled|dropped|drop|skip|cut|canceled]
  sources: [budget-175]
- question: What may a hotel room cost per night?
  value: $185
  about: [hotel|hotels]
  qualifiers: [no more than|not more than|at most|up to|maximum|cap|capped|limit]
  sources: [budget-179]
- question: Until when is the leaf wetness prototype postponed?
  value: January
  about: [leaf wetness]
  sources: [budget-182]
- question: Which help desk is support moving to?
  value: Tidewater
  about: [help desk]
  sources: [budget-190]
- question: Which new customer signed for 520 sensors?
  value: Northlight
  about: [sensors]
  sources: [budget-220]
- question: By how much is the quarter's sales quota lowered?
  value: 15%
  about: [quota]
  sources: [budget-241]
- question: Whose approval does a large withdrawal from the contingency need?
  value: [Gwen's signature, Gwen's approval, Gwen's sign-off]
  about: [contingency]
  sources: [budget-251]
- question: When is the stock count?
  value: September 29
  about: [stock count|stockroom]
  sources: [budget-266]
- question: What condition did the board attach?
  value: cash report
  about: [condition|board]
  sources: [budget-276]
- question: With which bank will Priya discuss a line of credit?
  value: Willamette Trust
  about: [credit]
  sources: [budget-280]
- question: Above what amount does a purchase need a purchase order?
  value: $3,000
  about: [purchase order]
  sources: [budget-283]
- question: By when are Q2 expense claims due?
  value: July 8
  about: [expense|expenses|claims]
  sources: [budget-283]
- question: What did the demo van cost, and what did Gwen decide?
  parts:
    - {value: "$28,500", about: [van|high-roof], sources: [budget-78]}
    - {value: no van, about: [Gwen], sources: [budget-81]}
- question: Which order slipped, and how did the factory help?
  parts:
    - {value: November, about: [order], sources: [budget-137]}
    - {value: "3,000 units", about: [July], sources: [budget-163]}
- question: What did the old help desk ask at renewal, and what does the new one cost?
  parts:
    - {value: "$13,600", about: [renewal|help desk], sources: [budget-93]}
    - {value: "$6,700", about: [help desk|Tidewater], sources: [budget-190]}
