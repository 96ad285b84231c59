# The services that Noor may pay for. Prices are cents a month; the seed moves those under `others`.
fixed:
  - {name: FlixNest, category: video, price: 1599, renews: 2026-08-03, notice: 2026-07-20}
  - {name: SongCrate, category: audio, price: 1199, renews: 2026-09-01, notice: 2026-07-09}
others:
  - {name: Reelhouse, category: video, price: 1299}
  - {name: Kinoteca, category: video, price: 999}
  - {name: ToonHarbor, category: video, price: 699}
  - {name: DocuDrift, category: video, price: 599}
  - {name: Matchday Live, category: video, price: 2499}
  - {name: Midnight Matinee, category: video, price: 799}
  - {name: Stagelight, category: video, price: 1499}
  - {name: Earmark Audio, category: audio, price: 1495}
  - {name: Podlark, category: audio, price: 499}
  - {name: Vinylwave, category: audio, price: 1099}
  - {name: Hushwell, category: audio, price: 699}
  - {name: Fable Radio, category: audio, price: 799}
  - {name: The Cascade Ledger, category: reading, price: 1700}
  - {name: Longhand Review, category: reading, price: 600}
  - {name: Inkwell Comics, category: reading, price: 899}
  - {name: Pagewright, category: reading, price: 1199}
  - {name: Grower's Dispatch, category: reading, price: 1200}
  - {name: The Morning Tally, category: reading, price: 900}
  - {name: Orbit Science, category: reading, price: 750}
  - {name: Notebarn, category: software, price: 800}
  - {name: Pixelforge, category: software, price: 2099}
  - {name: Draftline, category: software, price: 1200}
  - {name: Tasklark, category: software, price: 599}
  - {name: Sumwise, category: software, price: 1099}
  - {name: Scanwick, category: software, price: 499}
  - {name: Fontloft, category: software, price: 900}
  - {name: Calendula, category: software, price: 699}
  - {name: Cloudcubby, category: storage, price: 999}
  - {name: Vaultmoss, category: storage, price: 499}
  - {name: Keyhollow, category: storage, price: 399}
  - {name: Tunnelfox, category: storage, price: 1195}
  - {name: Photoattic, category: storage, price: 599}
  - {name: Backstop Drive, category: storage, price: 799}
  - {name: Porchlight Cam, category: storage, price: 1000}
  - {name: Stridewell, category: fitness, price: 1299}
  - {name: Ironbark Gym, category: fitness, price: 4400}
  - {name: Lotus Hour, category: fitness, price: 1800}
  - {name: Pedalpoint, category: fitness, price: 2400}
  - {name: Stillmind, category: fitness, price: 1299}
  - {name: Crux Climbing, category: fitness, price: 6200}
  - {name: Trailnote, category: fitness, price: 599}
  - {name: Beanpost, category: box, price: 2200}
  - {name: Crisper Box, category: box, price: 3900}
  - {name: Tinker Parcel, category: box, price: 2495}
  - {name: Leaf & Kettle, category: box, price: 1600}
  - {name: Suds Society, category: box, price: 1400}
  - {name: Whisker Crate, category: box, price: 2900}
  - {name: Stem Street, category: box, price: 3500}
  - {name: Lingoloop, category: learning, price: 1399}
  - {name: Mathmoth, category: learning, price: 899}
  - {name: Chordcraft, category: learning, price: 1999}
  - {name: Sketchschool, category: learning, price: 1500}
  - {name: Codecove, category: learning, price: 2500}
  - {name: Storyfox, category: learning, price: 799}
  - {name: Puzzlepost, category: games, price: 499}
  - {name: Arcadia Pass, category: games, price: 1499}
  - {name: Rookery Chess, category: games, price: 699}
  - {name: Blockburrow, category: games, price: 799}
  - {name: Gridword, category: games, price: 399}

# Odd letters use these too, so they keep clear of the usual subscription words.
categories:
  video:
    goods: [the whole catalog, everything on your watchlist, ad-free viewing]
    blurb:
      - "Just added: <The Salt Road|Harbor Lights|Nine Winters|A Quiet Orbit>, <all six episodes|newly restored|with a director's commentary>."
      - "Your household watched {dozens} hours lately, mostly <after dark|on Sundays|on the tablet>."
      - "{dozens} titles leave the catalog soon, and {few} of them are on your list."
      - "Downloads now work on up to {few} devices, and subtitles can finally be made <bigger|yellow>."
      - "You stopped <The Glass Orchard|Low Tide|Paper Kingdoms> with {dozens} minutes to go. We saved your place."
  audio:
    goods: [ad-free listening, your library, offline listening]
    blurb:
      - "You have listened for {hundreds} minutes lately, a good share of it <before breakfast|in the car|on repeat>."
      - "New for you: <Marrow Lane|The Tin Larks|Ada Solano|Night Ferry>, recorded live in <Glasgow|Oaxaca|a grain silo>."
      - "The sleep timer now fades out gently instead of <stopping dead|cutting off mid-word>."
      - "Your saved list has grown to {hundreds} items. Folders are here, should you feel like tidying."
      - "Car mode has bigger buttons and picks up where the kitchen speaker left off."
  reading:
    goods: [every issue, the full archive, unlimited reading]
    blurb:
      - "Coming up: <who really owns the river|the last typewriter repairer|a year in the life of a seed bank>, in {few} parts."
      - "Readers like you paid for {dozens} original pieces last quarter."
      - "You can share {few} gift links with friends, and they need no account to open them."
      - "The archive now goes back {dozens} years and is searchable, misprints and all."
  software:
    goods: [all the pro tools, your workspace, syncing across devices]
    blurb:
      - "Version {few}.{dozens} is out, with <faster search|a proper dark mode|undo that survives a restart>."
      - "You have {hundreds} items in your workspace, {dozens} of them untouched for a year."
      - "Tip: <hold Shift while dragging to make a copy|press the slash key to jump anywhere>."
      - "We fixed the bug that <duplicated exports|forgot your window size>. Thanks to the {dozens} people who reported it."
  storage:
    goods: [protection for your devices, your encrypted storage, your secure account]
    blurb:
      - "You are using {dozens}% of your space across {few} devices."
      - "One of your devices has not checked in for {dozens} days. If you no longer own it, remove it in Settings."
      - "Have you printed your recovery key? We cannot get your data back without it."
      - "An outside firm has finished auditing our servers, and the {dozens}-page report is public."
  fitness:
    goods: [all sessions, your training log, unlimited classes]
    blurb:
      - "You logged {few} sessions lately. <Tuesdays|Early mornings|Weekends> seem to suit you."
      - "{person} is leading a new series for <stiff hips|people who sit all day|absolute beginners>."
      - "Your longest streak stands at {dozens} days. No pressure."
      - "Bring a friend along for a week, free, and you both get a <water bottle|towel>."
  box:
    goods: [your deliveries, a box at your door, free shipping on every box]
    blurb:
      - "The next box has something from a <two-person workshop|family business> in <Hood River|Astoria|Walla Walla>."
      - "Our packaging is now all paper. Flatten it and leave it out, and the driver will take it back."
      - "Extras start at {small} and travel free with your box."
      - "Going away? You can send a box to a neighbor with {few} days' notice."
  learning:
    goods: [every lesson, all courses, your saved progress]
    blurb:
      - "You have finished {dozens} lessons, and level {few} is within reach."
      - "Ten minutes a day beats an hour on Sunday, according to our teachers and, annoyingly, our data."
      - "Printable practice sheets are back by popular demand."
      - "{person} is taking live questions this week, and no question is too basic."
  games:
    goods: [the full game library, every daily challenge, online play]
    blurb:
      - "Your best run beat {dozens}% of players. Someone called <mossboss|quietrook|aunt_viv> is just ahead."
      - "There are {dozens} new challenges, {few} of which our own testers could not finish."
      - "Parents can now set a daily time limit for each profile."
      - "Saved games now follow you from phone to laptop."
