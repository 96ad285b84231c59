# The trip agent's afternoon. Each step is a tool with its arguments, or something that Noor says.
# The results are not here: ctxkit/sources/trip_tools.py computes them.
system: >-
  You are Mailmind, the email assistant of Noor Haddad, product lead at Larkfield. Today is Monday, July 27, 2026.
  Use your tools to read her mail and calendar and to look up flights and hotels. Put a longer chore on your
  to-do list before you start on it. Hana Sato makes the bookings, so tell her what to book. Do not guess.

booking: Copenhagen to Lisbon  # the flight that is left to choose when the steps are done

steps:
  - user: >-
      I'm in interviews all afternoon, so can you go through the whole October trip and pull it together?
      Amsterdam, Berlin, Copenhagen, Lisbon. I want to know what's booked, who I'm seeing and what's missing.
      If you end up picking anything go cheap, Priya is watching, but no flights before 9 am, you know what
      I'm like. And a room with a desk would be nice.
  - search_mail: {query: Europe}
  - read_email: {id: trip-3}
  - read_email: {id: trip-6}
  - search_mail: {query: policy}
  - read_email: {id: trip-1}
  - calendar: {start: "2026-10-02", days: 15}
  - search_mail: {query: October}
  - search_mail: {query: confirmation code}
  - read_email: {id: booking-3}
  - read_email: {id: trip-10}
  - start_task: {goal: "Check Amsterdam: the hotel, the talk, and the meetings with Joost."}
  - search_mail: {query: Amsterdam}
  - read_email: {id: trip-7}
  - read_email: {id: trip-16}
  - hotels: {city: Amsterdam}
  - search_mail: {query: GlasTech}
  - read_email: {id: trip-4}
  - read_email: {id: trip-15}
  - search_mail: {query: Kasgroep}
  - read_email: {id: trip-5}
  - read_email: {id: trip-9}
  - read_email: {id: trip-21}
  - calendar: {start: "2026-10-04", days: 4}
  - calendar: {start: "2026-09-18", days: 4}
  - finish_task: {}

  - user: between candidates. how's it going? don't forget the demo units, I keep forgetting the demo units
  - search_mail: {query: demo units}
  - read_email: {id: trip-26}
  - search_mail: {query: Joost}
  - read_email: {id: fare-40}
  - start_task: {goal: "Check Berlin: the train, the hotel, the visit to Spreegrün, and what to bring."}
  - search_mail: {query: train}
  - read_email: {id: trip-14}
  - flights: {route: Amsterdam to Berlin, day: "2026-10-08"}
  - calendar: {start: "2026-10-08"}
  - search_mail: {query: frequent flyer}
  - search_mail: {query: miles}
  - read_email: {id: booking-9}
  - search_mail: {query: Berlin}
  - read_email: {id: trip-17}
  - hotels: {city: Berlin}
  - search_mail: {query: Annika}
  - read_email: {id: trip-8}
  - search_mail: {query: Spreegrün}
  - read_email: {id: trip-2}
  - read_email: {id: trip-25}
  - read_email: {id: trip-28}
  - read_email: {id: trip-23}
  - calendar: {start: "2026-10-08", days: 4}
  - search_mail: {query: calibration}
  - finish_task: {}

  - user: one more to go. sam is asking who has Idris that week, I think he already knows
  - search_mail: {query: pickup}
  - read_email: {id: trip-30}
  - search_mail: {query: bag}
  - read_email: {id: trip-18}
  - read_email: {id: fare-12}
  - flights: {route: Berlin to Copenhagen, day: "2026-10-11"}
  - search_mail: {query: change fee}
  - read_email: {id: booking-14}
  - search_mail: {query: insurance}
  - read_email: {id: booking-10}
  - read_email: {id: trip-27}
  - start_task: {goal: "Check Copenhagen: the hotel, the visit to Nordlys Urter, and how to get there."}
  - search_mail: {query: Copenhagen}
  - read_email: {id: trip-24}
  - hotels: {city: Copenhagen}
  - hotels: {city: Copenhagen, max_euros: 220}
  - search_mail: {query: Mikkel}
  - read_email: {id: trip-11}
  - read_email: {id: trip-12}
  - read_email: {id: trip-22}
  - search_mail: {query: export}
  - search_mail: {query: taxi}
  - read_email: {id: booking-8}
  - calendar: {start: "2026-10-11", days: 3}
  - finish_task: {}

  - user: Inês just called, it's Brazil. so I have no hotel yet in Lisbon, see what there is
  - search_mail: {query: Lisbon}
  - read_email: {id: trip-20}
  - search_mail: {query: Estufas}
  - read_email: {id: trip-13}
  - calendar: {start: "2026-10-13", days: 3}
  - search_mail: {query: flight home}
  - read_email: {id: trip-29}
  - flights: {route: Lisbon to Portland, day: "2026-10-15"}
  - flights: {route: Lisbon to Portland, day: "2026-10-16"}
  - calendar: {start: "2026-10-15", days: 6}
  - search_mail: {query: passport}
  - search_mail: {query: expense}
  - search_mail: {query: Portuguese}
  - start_task: {goal: Find a hotel in Lisbon for October 13 to 15 that is within the travel policy.}
  - search_mail: {query: hotel}
  - read_email: {id: fare-46}
  - read_email: {id: fare-17}
  - search_mail: {query: hotels capped}
  - read_email: {id: trip-1}
  - search_mail: {query: Inês}
  - read_email: {id: trip-19}
  - hotels: {city: Lisbon}
  - hotels: {city: Lisbon, max_euros: 220}
  - calendar: {start: "2026-10-14"}
  - finish_task: {}

  - user: done, brain is soup. last thing, pick my flight from Copenhagen to Lisbon and send it to Hana
