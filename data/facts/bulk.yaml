# Model-labelled facts about the generated mail. scripts/rebuild_inbox.py overwrites this file.
- question: What does Noor now pay a month for FlixNest?
  value: [$15.99]
  about: [FlixNest]
  sources: [mail-50, mail-108, mail-171, mail-221, mail-283, mail-338, mail-374]
- question: When does FlixNest next renew?
  value: [Aug 3]
  about: [FlixNest]
  sources: [mail-338, mail-374]
- question: What does Noor now pay a month for SongCrate?
  value: [$11.99]
  about: [SongCrate]
  sources: [mail-46, mail-105, mail-166, mail-218, mail-276, mail-335, mail-349]
- question: When does SongCrate next renew?
  value: [Sep 1]
  about: [SongCrate]
  sources: [mail-349]
- question: What was Noor's last rate for Pedalpoint?
  value: [$27]
  about: [Pedalpoint]
  sources: [mail-250, mail-257]
- question: What does Noor now pay a month for Longhand Review?
  value: [$9]
  about: [Longhand Review]
  sources: [mail-42, mail-100, mail-162, mail-215, mail-270, mail-313, mail-333]
  old: [$8]
- question: What does Noor now pay a month for Tunnelfox?
  value: [$13.95]
  about: [Tunnelfox]
  sources: [mail-14, mail-69, mail-128, mail-169, mail-190, mail-236, mail-303, mail-307, mail-356]
  old: [$7.99]
- question: What does Noor now pay a year for Crisper Box?
  value: [$250.99]
  about: [Crisper Box]
  sources: [mail-269, mail-367]
  old: [$247.99]
- question: What became of Noor's Earmark Audio subscription?
  value: [cancelled, canceled]
  about: [Earmark Audio]
  sources: [mail-230]
- question: What became of Noor's Midnight Matinee subscription?
  value: [cancelled, canceled]
  about: [Midnight Matinee]
  sources: [mail-284]
- question: What does Noor now pay a month for Kinoteca?
  value: [$11.99]
  about: [Kinoteca]
  sources: [mail-2, mail-55, mail-102, mail-220, mail-249, mail-294, mail-311, mail-358, mail-364]
  old: [$10.99]
- question: What does Noor now pay a month for ToonHarbor?
  value: [$8.99]
  about: [ToonHarbor]
  sources: [mail-6, mail-59, mail-112, mail-260, mail-288, mail-341, mail-363]
  old: [$3.99]
- question: What became of Noor's Puzzlepost subscription?
  value: [cancelled, canceled]
  about: [Puzzlepost]
  sources: [mail-44]
- question: What does Noor now pay a month for Matchday Live?
  value: [$27.99]
  about: [Matchday Live]
  sources: [mail-36, mail-90, mail-152, mail-179, mail-207, mail-259, mail-321, mail-376]
  old: [$23.99]
- question: What does Noor now pay a month for DocuDrift?
  value: [$3.99]
  about: [DocuDrift]
  sources: [mail-29, mail-88, mail-113, mail-148, mail-298, mail-352]
  old: [$1.99]
- question: What does Noor now pay a month for Backstop Drive?
  value: [$9.99]
  about: [Backstop Drive]
  sources: [mail-57, mail-101, mail-163, mail-214, mail-231, mail-271, mail-332]
  old: [$8.99]
- question: What was Noor's last rate for Fontloft?
  value: [$9]
  about: [Fontloft]
  sources: [mail-15, mail-68, mail-130, mail-191, mail-241]
- question: After Noor's latest cancellation of Stem Street, on what date does access stop?
  value: [May 19]
  about: [Stem Street]
  sources: [mail-217]
- question: What became of Noor's Tinker Parcel subscription?
  value: [cancelled, canceled]
  about: [Tinker Parcel]
  sources: [mail-297]
- question: What does Noor now pay a month for Ironbark Gym?
  value: [$16.99]
  about: [Ironbark Gym]
  sources: [mail-114, mail-178, mail-228, mail-292, mail-348]
- question: What is the price of ToonHarbor about to rise to?
  value: [$9.99]
  about: [ToonHarbor]
  sources: [mail-363]
- question: What does Noor now pay a month for Stridewell?
  value: [$10.99]
  about: [Stridewell]
  sources: [mail-26, mail-47, mail-107, mail-167, mail-219, mail-280, mail-337]
- question: What does Noor now pay a month for Codecove?
  value: [$24]
  about: [Codecove]
  sources: [mail-13, mail-70, mail-131, mail-186, mail-234, mail-304, mail-355]
- question: What will Crisper Box cost once its promotional rate ends?
  value: [$389]
  about: [Crisper Box]
  sources: [mail-367]
- question: When does Backstop Drive next renew?
  value: [Jul 28]
  about: [Backstop Drive]
  sources: [mail-332]
- question: When does the promotional rate for Rookery Chess end?
  value: [Mar 13]
  about: [Rookery Chess]
  sources: [mail-132, mail-189, mail-233, mail-301, mail-357]
- question: What does Noor now pay a year for Lingoloop?
  value: [$150]
  about: [Lingoloop]
  sources: [mail-227]
- question: When does Stridewell next renew?
  value: [Aug 2]
  about: [Stridewell]
  sources: [mail-337]
- question: When does the promotional rate for Crisper Box end?
  value: [Jul 18]
  about: [Crisper Box]
  sources: [mail-367]
- question: What does Noor now pay a month for Calendula?
  value: [$5.99]
  about: [Calendula]
  sources: [mail-23, mail-77, mail-139, mail-202, mail-252, mail-312, mail-366]
- question: When does Stagelight next renew?
  value: [Aug 8]
  about: [Stagelight]
  sources: [mail-347]
- question: When does Pagewright next renew?
  value: [Aug 8]
  about: [Pagewright]
  sources: [mail-345]
- question: When does Kinoteca next renew?
  value: [Aug 17]
  about: [Kinoteca]
  sources: [mail-364]
- question: What does Noor now pay a month for Pagewright?
  value: [$9.99]
  about: [Pagewright]
  sources: [mail-345]
- question: When does Lingoloop next renew?
  value: [May 8]
  about: [Lingoloop]
  sources: [mail-227]
- question: What will Vinylwave cost once its promotional rate ends?
  value: [$8.99]
  about: [Vinylwave]
  sources: [mail-185]
- question: When does Tunnelfox next renew?
  value: [Aug 13]
  about: [Tunnelfox]
  sources: [mail-356]
- question: What does Noor now pay a month for The Morning Tally?
  value: [$8]
  about: [The Morning Tally]
  sources: [mail-8, mail-16, mail-60, mail-71, mail-111, mail-135, mail-174, mail-192, mail-216, mail-242, mail-267,
    mail-306, mail-331, mail-360]
- question: What does Noor now pay a month for Pixelforge?
  value: [$10.99]
  about: [Pixelforge]
  sources: [mail-336]
- question: When does Pixelforge next renew?
  value: [Aug 2]
  about: [Pixelforge]
  sources: [mail-336]
- question: What does Noor now pay a month for Vinylwave?
  value: [$3.99]
  about: [Vinylwave]
  sources: [mail-12, mail-66, mail-126, mail-185, mail-232, mail-299, mail-353]
- question: What does Noor now pay a month for Stagelight?
  value: [$12.99]
  about: [Stagelight]
  sources: [mail-210, mail-225, mail-291, mail-347]
- question: When does Cloudcubby next renew?
  value: [Aug 19]
  about: [Cloudcubby]
  sources: [mail-372]
- question: When does the promotional rate for Pixelforge end?
  value: [Jan 2]
  about: [Pixelforge]
  sources: [mail-336]
- question: When does the promotional rate for Vinylwave end?
  value: [Oct 12]
  about: [Vinylwave]
  sources: [mail-12, mail-66, mail-126, mail-185, mail-232, mail-299, mail-353]
- question: What was the total for the cast-iron skillet from Kettle & Twine?
  value: [$91.20]
  about: [total|paid|cost]
  sources: [mail-264]
- question: What did Eastside Motor Works quote for the front brakes?
  value: [$457]
  about: [front brakes]
  sources: [mail-319]
- question: Which group is Idris moving to at Tumbletown Gymnastics?
  value: [Otters]
  about: [group]
  sources: [mail-176]
- question: When is the office fire drill?
  value: [Jun 15]
  about: [fire drill]
  sources: [mail-255]
- question: What was the total for the desk lamp from Copperleaf Goods?
  value: [$59.51]
  about: [total|paid|cost]
  sources: [mail-161]
- question: What part does Idris have in the class puppet show?
  value: [talking turnip]
  about: [Idris]
  sources: [mail-52]
- question: Where is Omar's birthday party?
  value: [Oaks Roller Rink]
  about: [party]
  sources: [mail-58]
- question: How much did Noor give to Eastside Food Pantry?
  value: [$104]
  about: [gift|donation|gave|donated]
  sources: [mail-99]
- question: Until when will Cornerstone Drug hold the prescription?
  value: [Mar 17]
  about: [hold|held|prescription]
  sources: [mail-109]
- question: How many sensors is Three Creeks Farm ordering?
  value: ['299']
  about: [sensors]
  sources: [mail-362]
- question: What time is the table at Casa Almendra?
  value: ['8:30 pm']
  about: [table|reservation]
  sources: [mail-124]
- question: How much did Harrow & Finch refund for the space atlas?
  value: [$51.36]
  about: [refund|refunded]
  sources: [mail-24]
- question: Which tax preparer did Noor recommend to Mina?
  value: [Casimir Osei]
  about: [tax preparer]
  sources: [mail-155, mail-156]
- question: When is the office team photo?
  value: [Jul 7]
  about: [team photo]
  sources: [mail-309]
- question: What is the pickup code for the parcel that Boxhop left at Tamarack Avenue?
  value: ['300666']
  about: [code]
  sources: [mail-56]
- question: What time is dismissal on the day of report writing?
  value: [1 pm]
  about: [dismissal]
  sources: [mail-4]
- question: What was the total for the bird feeder from Tinderbox Home?
  value: [$110.24]
  about: [total|paid|cost]
  sources: [mail-142]
- question: Where does Edith leave the key for feeding the goldfish?
  value: [boot scraper]
  about: [key]
  sources: [mail-98]
- question: Which group is Idris moving to at Clay Cubs Studio?
  value: [Comets]
  about: [group]
  sources: [mail-121]
- question: What time is dismissal on the day of teacher training?
  value: ['12:00 PM']
  about: [dismissal]
  sources: [mail-10]
- question: What is the combination of the shed padlock?
  value: ['7960']
  about: [shed padlock]
  sources: [mail-200]
- question: On what date is Noor's appointment with Dr. Villanueva at Laurel Family Clinic?
  value: [Jun 16]
  about: [appointment|visit]
  sources: [mail-266]
- question: When should the rain shell from Harrow & Finch arrive?
  value: [Apr 21]
  about: [rain shell]
  sources: [mail-196]
- question: Which technician is Truepipe Plumbing sending?
  value: [Joaquin Castellano]
  about: [technician]
  sources: [mail-268]
- question: What is Noor's share of the concert tickets that Theo paid for?
  value: [$61]
  about: [share|owes|owe]
  sources: [mail-194]
- question: What present did Noor choose for Uncle Nabil?
  value: [olive tree]
  about: [Uncle Nabil]
  sources: [mail-240]
- question: What did Eastside Motor Works quote for the timing belt?
  value: [$479]
  about: [timing belt]
  sources: [mail-330]
- question: What is Noor's share of the pottery class that Bea paid for?
  value: [$70]
  about: [share|owes|owe]
  sources: [mail-39]
- question: What is Noor's share of the concert tickets that Carys paid for?
  value: [$60]
  about: [share|owes|owe]
  sources: [mail-272]
- question: When are permission slips for the arboretum trip due?
  value: [May 18]
  about: [slip|slips]
  sources: [mail-226]
