# Lists of phrases, which are model-written. "@name" stands for any entry of that list.
# A word before a noun is an adjective, unless an underscore joins the two.
# @who, @people, @firm, @city and @number are made up as they are needed.

# Things that deeds are done to. NAME-with has what tells one such thing from another.
produce: >-
  carrot, onion, potato, apple, pear, turnip, cucumber, pumpkin, lemon, mango, radish, beet, peach,
  cabbage, melon, tomato, leek, parsnip, carrots, onions, potatoes, apples, peppers, mushrooms
produce-with: >-
  the brown spots, the thick skin, the long stem, a soft patch, the green leaves, the wormholes,
  the red peel, the odd shape, a sticker, the bruised side
timber: >-
  plank, beam, board, log, post, bench, stool, table, chair, shutter, oar, banister, dresser, desk,
  bookcase, headboard, panel, cradle, planks, floorboards, wardrobe, sideboard, ladder
timber-with: >-
  the knots, the rough edge, the loose leg, the brass handles, a deep crack, the dark grain,
  the bent nails, the stained top, the wobbly base, the curved back, three drawers, the round corners
container: >-
  box, chest, trunk, jar, tin, suitcase, barrel, safe, locker, drawer, cabinet, carton, parcel, can,
  bottle, toolbox, briefcase, casket, boxes, jars, envelope, package
container-with: >-
  the red lid, the rusty clasp, a yellow label, the false bottom, the torn tag, the silver corners,
  the dented side, the leather straps, no handle, the foreign stamps, the faded letters, the coins
entrance: door, gate, window, hatch, garage, shed, cage, vault, trapdoor, skylight, doors, padlock
entrance-with: >-
  the iron bars, the brass knocker, the squeaky hinges, the cracked pane, a round peephole,
  the green frame, the rusted bolt, the wooden sign, the loose latch
dish: >-
  bowl, cup, saucer, jug, teapot, glass, mirror, platter, pitcher, lamp, urn, goblet, tureen, pot,
  bowls, cups, glasses, figurine, lantern, tray, kettle
dish-with: >-
  the blue flowers, the gold band, the cracked base, a long spout, the thin handle, the floral pattern,
  the narrow neck, the stained bottom, the family_crest, two handles, the chipped foot, the stripes
garment: >-
  shirt, coat, dress, jacket, skirt, blanket, curtain, apron, sweater, scarf, quilt, blouse, uniform,
  tablecloth, trousers, socks, gown, cloak, vest
garment-with: >-
  the torn sleeve, the pearl_buttons, a fur_collar, the frayed hem, the deep pockets, the polka_dots,
  the broken zipper, the red trim, a hole, the lace_cuffs, the hood, the faded stripes
vehicle: >-
  car, truck, van, tractor, scooter, boat, bus, trailer, motorcycle, wagon, jeep, taxi, cart,
  ambulance, forklift, cars, trucks, limousine
vehicle-with: >-
  the dented fender, the noisy engine, a flat battery, the broken headlight, the black roof,
  the bald tires, the foreign plates, the leaky tank, no brakes, the bent axle, the big wheels
paper: >-
  letter, memo, invoice, essay, petition, manuscript, receipt, poem, brochure, deed, certificate,
  postcard, diary, ledger, letters, invoices, pamphlet, chapter, book
paper-with: >-
  the typos, the long title, the red seal, the coffee_stains, the wrong date, the torn corner,
  many footnotes, the blue cover, the tiny margins, the glossy pages, no signature, the diagrams
plant: hedge, bush, tree, vine, shrub, rosebush, fern, sapling, willow, hedges, roses, vines
plant-with: >-
  the white blossoms, the sharp thorns, the yellow leaves, the dead branches, red berries,
  the crooked trunk, the nest, the thick roots
floor: floor, porch, hallway, deck, patio, staircase, corridor, terrace, kitchen, stage, balcony
floor-with: the marble_tiles, the loose boards, the white railing, the muddy footprints, the columns
building: >-
  cottage, barn, tower, cabin, chapel, warehouse, wall, bridge, hut, villa, mill, fence, house, castle
building-with: >-
  the tin_roof, the tall chimney, the blue shutters, the broken windows, a big garden, the stone_arches,
  the narrow stairs, the sea_view, the cracked foundation, two balconies
animal: >-
  dog, cat, horse, rabbit, wolf, snake, goat, deer, rat, spider, fox, bear, pony, parrot, wasp, boar
animal-with: >-
  the white paws, the long tail, the torn ear, a red collar, the black spots, the short legs,
  the shaggy coat, the green eyes, a limp, the big teeth
someone: >-
  man, woman, boy, girl, stranger, guard, thief, waiter, tourist, driver, sailor, customer, intruder,
  passenger, student, soldier, lady, visitor
someone-with: >-
  the beard, the red hair, the blue eyes, a scar, the straw_hat, the tattoo, the loud voice,
  the green coat, freckles, the broken nose, a ponytail, the foreign accent, the mustache, the big ears
bolt: screw, bolt, nut, valve, clamp, knob, screws, bolts, bracket, wire, pipe, rod
bolt-with: the flat head, the worn thread, the red cap, the rusty tip, the plastic_cover

# Instruments
blade: >-
  a knife, a sharp knife, a cleaver, a kitchen_knife, a razor, a dagger, a machete, a small blade,
  the bread_knife, a scalpel, an old sword, a pocketknife
saw: a saw, an axe, a hatchet, a chainsaw, a handsaw, the old axe, a jigsaw, a blunt saw
shears: scissors, shears, clippers, a pair of scissors, sharp shears, a sickle, the garden_shears
club: >-
  a hammer, a bat, a rock, a brick, a stick, a mallet, a shovel, a club, an umbrella, a heavy wrench,
  a shoe, a cane, a sledgehammer, a stone, an iron_bar, a pan, a broom, a golf_club
lever: >-
  a crowbar, a key, a screwdriver, a hairpin, a knife, a spare key, pliers, a coin, a wire, an axe,
  the master_key, a paperclip, a spoon, a nail
cloth: a cloth, a rag, a towel, a sponge, a napkin, a soft cloth, a tissue, a damp rag, a handkerchief
brush: a brush, a stiff brush, a sponge, steel_wool, an old toothbrush, a hose, a rag
soap: soap, warm water, detergent, vinegar, cold water, bleach, shampoo
pen: a pen, a pencil, a quill, a marker, a crayon, a fountain_pen, chalk, a ballpoint, a red pen
needle: a needle, a fine needle, a needle of bone, an awl
lens: >-
  a microscope, a flashlight, a lens, a torch, binoculars, a telescope, a small mirror, a camera
gun: a rifle, a pistol, an arrow, a shotgun, a crossbow, a revolver, a slingshot
hoist: a crane, a rope, a pulley, a winch, a forklift, a jack, a trolley, both hands, a lever
spanner: a wrench, a spanner, pliers, a screwdriver, a coin, a ratchet, tongs
ruler: a ruler, a tape, a yardstick, a laser, calipers, a piece of string
cutlery: a fork, a spoon, chopsticks, a wooden spoon, a toothpick
broom: a broom, a mop, an old broom, a wet mop, a brush

# Circumstances
care: >-
  great care, care, enthusiasm, ease, difficulty, skill, gusto, pride, patience, great force, relish,
  precision, reluctance, determination, confidence, vigor, caution, glee, some effort, remarkable speed
companion: >-
  @who, @who, a friend, her sister, his brother, a colleague, the neighbors, her father, his cousin,
  two friends, their children, an apprentice, my aunt, the twins
time: >-
  on Monday, on Tuesday, on Friday, on Saturday, yesterday, last week, last year, last month, last night,
  last autumn, last winter, this morning, at dawn, at noon, at midnight, in the evening, in March,
  in October, in 1998, in 2016, in 2021, after lunch, before sunrise, during the holidays, on the weekend,
  in the spring, at five, last quarter, after the war
place: >-
  in the kitchen, in the yard, at the market, behind the barn, in the basement, at home, near the river,
  in the workshop, at the station, on the beach, in @city, in @city, at school, under the bridge,
  in the park, outside the library, at the airport, on the roof, beside the lake, in the forest
cause: >-
  because of the storm, because of the noise, out of boredom, out of spite, because of a bet,
  due to the heat, out of habit, because of the smell
pause: >-
  after a long day, after some hesitation, after a quick lunch, after many years, before breakfast,
  after a sleepless night, during the recess, after much thought, at the last minute, on the next day,
  after a short silence, after two attempts
span: >-
  an hour, two hours, ten minutes, three days, a week, a whole year, all day, all afternoon, all winter,
  all evening, all week, the whole morning, the entire weekend, @number minutes, @number days, months,
  several weeks, half the night, most of the day, ages, a decade, six months, all spring, all year
manner: >-
  abruptly, absently, angrily, anxiously, awkwardly, blindly, boldly, bravely, briskly, brutally, calmly,
  carelessly, casually, cautiously, cheerfully, cleverly, clumsily, coldly, confidently, crudely,
  deftly, delicately, diligently, discreetly, eagerly, effortlessly, expertly, feverishly, fiercely,
  firmly, forcefully, frantically, furiously, gently, gingerly, gleefully, gracefully, greedily, grimly,
  happily, harshly, hastily, hurriedly, idly, impatiently, lazily, lightly, loudly, lovingly,
  methodically, meticulously, neatly, nervously, nimbly, noisily, painstakingly, patiently, politely,
  proudly, quickly, quietly, rapidly, recklessly, reluctantly, rudely, savagely, secretly, silently,
  sloppily, slowly, smoothly, softly, solemnly, stealthily, steadily, sternly, swiftly, tenderly,
  thoroughly, timidly, tirelessly, vigorously, violently, warily, wearily, wildly, carefully
when: eventually, finally, immediately, recently, subsequently, instantly, later, soon, then, once
stance: >-
  apparently, probably, fortunately, unfortunately, evidently, certainly, definitely, reportedly,
  luckily, obviously, actually, supposedly, allegedly
way: >-
  the way, the manner, the odd way, the gentle manner, the clumsy way, the brisk fashion, the calm manner,
  the strange fashion, the clever way, the hasty manner, the rough way, the elegant fashion, the ease,
  the speed, the care, the skill
site: the room, the yard, the town, the workshop, the village, the garage, the street, the old factory
occasion: the day, the morning, the night, the afternoon, the evening, the weekend

# Business, law and news
company: >-
  @firm, @firm, the company, the bank, the retailer, the carmaker, the council, the government,
  the hospital, the utility, the publisher, the ministry, the hotel, the university, the railway
measure: >-
  prices, wages, output, rents, fees, costs, taxes, tariffs, salaries, emissions, exports, its budget,
  its workforce, its dividend, its debt, its rates, its tolls, subsidies, its capacity, pensions
figure: >-
  prices, sales, profits, revenue, unemployment, the index, inflation, shares, exports, the population,
  rents, demand, the temperature, turnout, the deficit, crime, traffic, enrollment
extent: >-
  @number percent, @number percent, @number %, half, a quarter, a fifth, a tenth, two thirds, one third,
  nearly half, @number points, @number cents, @money, three quarters, a fraction, a wide margin
level: "@money, @number percent, @number points, @number euros, @number units, @number %"
money: "@number dollars, @number million dollars, @number euros, @number billion yen, @number pounds"
venture: >-
  @firm, @firm, @firm, solar energy, a startup, real estate, robotics, wind_farms, new ships, bonds,
  biotech, a rival, gold, broadband
party: >-
  the Licensee, the Tenant, the Contractor, the Customer, the Employee, the Buyer, the Recipient,
  the Borrower, the Distributor, each party, the Company, the Consultant, the Agent, users, you, members
asset: >-
  the Materials, the Equipment, the source_code, any records, the Premises, the Goods, this license,
  its rights, the Content, any documents, the trademarks, the Services, personal details, the keys,
  the Property, such information, any samples, the database, the designs, the manuals, passwords
proviso: >-
  except in an emergency, except under Section @number, except for internal purposes,
  except with the consent of the Owner, except in the cases of Article @number, notwithstanding Clause @number
rule: law, this Agreement, the court, the Owner, Section @number, statute, the regulator, these Terms
authority: police, prosecutors, the court, officials, the judge, investigators, the authorities
item: the @container, the @dish, the @garment, a @paper, the @paper, the @vehicle, a @dish, the keys
surface: on the table, on the shelf, in the drawer, under the bed, in the trunk, by the door, on the floor
cargo: hay, bricks, sand, furniture, timber, coal, luggage, grain, crates
storm: >-
  storm, storms, flood, floods, blaze, quake, frost, wind, winds, snow, rain, gale, drought, blast,
  mudslide, wildfire, ice, tide, cyclone, heat, tornado, fog
estate: >-
  homes, farms, crops, school, church, museum, mill, harbor, coast, village, roads, bridge, warehouse,
  vineyards, hotel, market, camp, mall, dam, docks, plant, store, stores, park
traffic: flights, trains, ferries, traffic, talks, work, exports, match, launch, vote, shipments, play
unrest: protests, fears, riots, debate, anger, panic, calls, strikes, doubts, hopes, row, rally, outcry
affair: >-
  ruling, verdict, tax, ban, deal, leak, report, crash, arrest, budget, law, video, merger, shortage, poll
body: >-
  council, senate, court, mayor, union, board, police, voters, panel, governor, @firm, state, city,
  regulators, teachers, farmers, watchdog, judge, ministers
plan: >-
  plan, bill, deal, cuts, reform, merger, budget, ban, bid, project, changes, pact, proposal, rules, permits
team: "@city, @city, Rovers, Tigers, United, Eagles, Giants, champion, rookie, hosts, visitors"
prize: title, cup, award, gold, prize, medal, contract, grant, final, crown, trophy
machine: >-
  turbine, engine, battery, generator, steam_engine, solar panel, motor, reactor, windmill, dam, boiler,
  fuel_cell, diesel_pump
device: pumps, lights, fans, mills, trains, drills, sensors, clocks, lifts, saws, presses, homes, phones
gadget: sensor, chip, camera, app, valve, switch, probe, satellite, meter, computer, timer, radar
signal: pressure, heat, flow, speed, moves, leaks, changes, signals, calls, levels, sounds, orders, light
cover: wall, hedge, roof, canopy, dike, screen, ridge, forest, reef, awning, tarp
life: plants, birds, crops, fish, seeds, cattle, sheep, bees, nests, vines, ducks, flowers, trees
carrier: >-
  barge, train, cable_car, freight_train, cargo_plane, tug, river_boat, truck, trucks, mule, supply_ship, drone
wares: >-
  tires, parts, logs, drinks, toys, tools, prints, paints, drugs, bricks, pipes, nails, boards, dyes, oil, rings
shop: >-
  store, plant, lab, mill, corner_shop, paper_mill, farm, steel_plant, trade_group, hardware_store, firm, mine
crowd: >-
  hikers, guards, campers, fans, locals, judges, experts, markets, critics, nurses, guests, scouts, cooks
