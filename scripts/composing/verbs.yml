# What verbs take, which is model-written. The numbered roles are those of the frame files.

# Things, the verbs that take them as ARG1, and each verb's instrument. Where a roleset has no
# role for an instrument, that is an ARGM-MNR.
deeds:
  produce:
    chop.01 dice.01: ARG2 @blade
    cut.01 trim.01: ARG3 @blade
    slice.01 peel.01: ARGM-MNR @blade
    grate.01: ARG2 a grater | a rasp
    crush.01: ARG2 @club
    wash.01: ARG2 @soap
    mash.01 eat.01: ARGM-MNR @cutlery
    pierce.01: ARG2 @cutlery | a skewer
    boil.01 fry.01 cook.01 weigh.01 taste.01 buy.01: ""
  timber:
    cut.01: ARG3 @saw
    chop.01: ARG2 @saw
    split.01 saw.06: ARGM-MNR @saw
    carve.01: ARG2 @blade | a gouge
    break.01 damage.01 hit.01: ARG2 @club
    polish.01: ARG2 @cloth
    measure.01: ARG2 @ruler
    scratch.02: ARG3 a nail | a key | a pin
    paint.01: ARGM-MNR a roller | a wide brush | a sprayer
    mend.01 repair.01: ARGM-MNR glue | nails | @spanner
    sand.01 stain.01 move.01 sell.01 build.01 choose.01 burn.01: ""
  container:
    open.01: ARG2 @lever
    unlock.01: ARGM-MNR @lever
    lock.01: ARG3 a key | a padlock | a chain
    seal.01: ARGM-MNR tape | wax | glue
    lift.01 move.01: ARGM-MNR @hoist
    dent.01 crush.01 puncture.01: ARG2 @club
    slit.01: ARG3 @blade
    empty.01 close.01 carry.01 weigh.01 find.01 steal.01 hide.01 drop.01: ""
  entrance:
    open.01: ARG2 @lever
    unlock.01: ARGM-MNR @lever
    lock.01: ARG3 a key | a chain
    block.01: ARG3 a chair | a barrel | sandbags
    break.01 shatter.01 strike.01 damage.01: ARG2 @club
    smash.01: ARGM-MNR @club
    clean.01: ARGM-MNR @cloth
    close.01 paint.01 repair.01 check.01: ""
  dish:
    break.01 shatter.01 crack.02 chip.01 tap.01 hit.01: ARG2 @club
    smash.01: ARGM-MNR @club
    polish.01: ARG2 @cloth
    dry.02 clean.01: ARGM-MNR @cloth
    scrub.01: ARGM-MNR @brush
    wash.01: ARG2 @soap
    drop.01 wrap.01 buy.01 fill.01 empty.01 borrow.01 admire.01: ""
  garment:
    cut.01 trim.01 slash.01: ARG3 @shears
    sew.01: ARG2 @needle
    stitch.01: ARG3 @needle
    mend.01: ARGM-MNR @needle
    shred.01: ARG2 @shears
    wash.01: ARG2 @soap
    brush.01: ARGM-MNR @brush
    iron.02 dye.01 wear.01 buy.01 choose.01 dry.02 tear.01 sell.01 hang.01: ""
  vehicle:
    fix.02 repair.01: ARGM-MNR @spanner
    clean.01 scrub.01: ARGM-MNR @brush
    polish.01: ARG2 @cloth
    dent.01 damage.01 hit.01 wreck.01: ARG2 @club
    scratch.02: ARG3 a key | a nail | a coin
    tow.01 lift.01: ARGM-MNR a crane | a chain | a winch
    inspect.01: ARGM-MNR a flashlight | a torch
    park.01 drive.01 rent.01 steal.01 sell.01 buy.01 borrow.01 paint.01: ""
  paper:
    sign.01 write.01 edit.01 copy.01: ARGM-MNR @pen
    shred.01: ARG2 @shears
    cut.01: ARG3 @shears
    examine.01 read.01: ARGM-MNR a lens | a flashlight
    erase.01: ARG3 a rubber | a sponge
    print.01 translate.01 check.01 burn.01 publish.01 hide.01 send.01 find.01: ""
  plant:
    trim.01 cut.01: ARG3 @shears
    chop.01: ARG2 @saw
    water.01: ARGM-MNR a hose | a bucket | a sprinkler
    protect.01: ARG3 a net | a tarp | straw
    plant.01 buy.01 photograph.01 remove.01: ""
  floor:
    mop.01: ARG2 @broom
    scrub.01 clean.01: ARGM-MNR @brush
    polish.01: ARG2 @cloth
    measure.01: ARG2 @ruler
    paint.01 inspect.01 decorate.01: ""
  building:
    demolish.01 destroy.01 raze.01 level.01 damage.01: ARG2 a bulldozer | dynamite | explosives | @club
    heat.01: ARG2 a stove | a furnace
    photograph.01: ARGM-MNR a drone | a phone | an old camera
    build.01 buy.01 rent.01 visit.01 paint.01 sell.01 inspect.01 decorate.01: ""
  animal:
    kill.01 wound.01 injure.01: ARG2 @gun | @club | @blade
    shoot.02: ARG2 @gun
    hit.01 poke.01 scare.01: ARG2 @club
    trap.01 catch.01: ARGM-MNR a net | a snare | a rope
    watch.01 examine.01: ARGM-MNR @lens
    tickle.01: ARG2 a feather | a straw
    find.01 buy.01 rescue.01 photograph.01 chase.01: ""
  someone:
    hit.01 strike.01 beat.01 poke.01 injure.01: ARG2 @club
    stab.01 wound.01 kill.01 murder.01: ARG2 @blade
    shoot.02: ARG2 @gun
    attack.01: ARGM-MNR @club | @blade
    watch.01: ARGM-MNR binoculars | a telescope
    greet.01 interview.01 recognize.02 hire.01 thank.01 chase.01 notice.01 see.01: ""
  bolt:
    loosen.01: ARG2 @spanner
    tighten.01 bend.01 twist.01 remove.01: ARGM-MNR @spanner
    hit.01 strike.01 straighten.01: ARG2 @club
    cut.01: ARG3 a hacksaw | pliers | a grinder
    check.01 replace.01: ""

# Whole clauses. The first role is the subject's, and one with a question mark may be left out.
clauses:
  - break.01 shatter.01 crack.02 fall.01 roll.01 vanish.01: ARG1 the @dish
  - open.01 close.01 break.01 rattle.01: ARG1 the @entrance
  - burn.01 collapse.01 shake.01: ARG1 the @building
  - tear.01 shrink.01 dry.02 fade.01: ARG1 the @garment
  - melt.01 freeze.01 boil.01 spill.01 cool.01: ARG1 the butter | the water | the wax | the milk | the soup
  - sink.01 explode.01 rust.01 arrive.01: ARG1 the @vehicle
  - die.01 arrive.01 fall.01 wait.01 collapse.01: ARG1 @who
  - laugh.01 smile.01 sing.01 sleep.01 swim.01 cry.02 shout.01 eat.01 cook.01: ARG0 @who; ARGM-LOC? @place
  - walk.01 travel.01 swim.01 eat.01 sing.01 run.02: ARG0 @who; ARGM-COM with @companion
  - lie.08: ARG0 @who | @people | he | she | we; ARG2? to @who | to the jury | to the press; ARG3? about the money | about the accident | about @item
  - lie.08: ARG0 @who | @people | the suspect | the minister | the defendant; ARGM-LOC? in court | on television | at the trial
  - lie.07: ARG1 @who | the @animal | @item; ARG2 on the sofa | in the grass | on the floor | under a tree
  - sit.01 stand.01: ARG1 @who | the @animal; ARG2 on the bench | by the window | in the doorway
  - give.01 send.01 lend.01 hand.01 show.01 sell.01 bring.01 donate.01: ARG0 @who; ARG1 @item; ARG2 to @who
  - buy.01: ARG0 @who; ARG1 @item; ARG2? from @who; ARG3? for @money
  - buy.01: ARG0 @who; ARG1 @item; ARG4 for @companion
  - borrow.01 steal.01: ARG0 @who; ARG1 @item; ARG2 from @who
  - put.01 place.01 store.01 hide.01: ARG0 @who; ARG1 @item; ARG2 @surface
  - load.01: ARG0 @who; ARG1 the @vehicle; ARG2 with @cargo
  - load.01: ARG0 @who; ARG2 @cargo; ARG1 onto the @vehicle | into the @vehicle
  - fill.01: ARG0 @who; ARG1 the @container; ARG2 with @cargo | with water
  - spray.01 smear.01: ARG0 @who; ARG2 the @building | the @vehicle; ARG1 with paint | with mud | with oil
  - spray.01 smear.01: ARG0 @who; ARG1 paint | mud | oil; ARG2 on the @building | on the @vehicle
  - break.01 shatter.01 crack.02 chip.01: ARG2 the hammer | the rock | the ball | the brick; ARG1 the @dish
  - open.01: ARG2 the key | the crowbar | this key; ARG1 the @entrance | the @container
  - cut.01 slash.01: ARG3 the knife | the scissors | the blade; ARG1 the @garment | the @paper
  - pay.01: ARG0 @who; ARG1 @money; ARG2? to @who; ARG3? for @item

# Clauses of news, which make headlines too.
news:
  - &change
    reduce.01 cut.02 raise.01 increase.01 lower.05 slash.02 boost.01 decrease.01 expand.01: >-
      ARG0 @company; ARG1 @measure; ARG2 by @extent; ARG4? to @level
  - *change
  - reduce.01 cut.02 raise.01 increase.01 lower.05: ARG0 @company; ARG1 @measure; ARG3? from @level; ARG4 to @level
  - rise.01 fall.01 drop.01 grow.01 climb.02 jump.01 decline.01 shrink.01 soar.01 slip.01 plunge.01: >-
      ARG1 @figure; ARG2 by @extent | @number percent; ARG4? to @level
  - invest.01: ARG0 @company; ARG1? @money; ARG2 in @venture
  - invest.01: ARG0 @firm; ARG2 in @venture
  - acquire.01 buy.01: ARG0 @firm; ARG1 @firm; ARG3? for @money
  - merge.01: ARG1 @firm; ARG2 with @firm
  - partner.01: ARG0 @firm; ARG1 with @firm
  - specialize.01: ARG0 @firm; ARG1 in robotics | in shipping_law | in ceramics | in software
  - hire.01 fire.02 sue.02 sack.01: ARG0 @company; ARG1 @who
  - fine.01: ARG0 the court | the regulator | the judge; ARG2 @firm; ARG1 @money

# Verbs that read as nouns too, between nouns that may read as verbs. All are in the present.
terse:
  - flood.01 batter.01 wreck.01 damage.01 level.01 swamp.01 destroy.01 hit.01 rock.01 harm.01: ARG0 @storm; ARG1 @estate
  - ravage.01 strike.01 blanket.01 flatten.01 scorch.01 pound.02 topple.01: ARG0 @storm; ARG1 @estate
  - drench.01 soak.01 bury.01 smash.01 spoil.01 char.01: ARG0 @storm; ARG1 @estate
  - halt.01 delay.01 block.01 slow.01 hamper.01 mar.01 plague.01 disrupt.01 stall.01: ARG0 @storm | strike | glitch; ARG1 @traffic
  - ground.01 strand.01: ARG0 @storm | strike; ARG1 planes | jets | crews | tourists | pilots
  - spark.01 trigger.01 fuel.01 cause.01 stir.02 calm.01: ARG0 @affair; ARG1 @unrest
  - back.01 block.01 review.01 challenge.01 eye.01 axe.01 probe.01 support.01 fund.01: ARG0 @body; ARG1 @plan
  - ban.01 target.01 scrap.01 draft.01 face.01 delay.01 plan.01 finance.01: ARG0 @body; ARG1 @plan
  - raid.01 seize.01 guard.01 search.01 close.01 visit.01: ARG0 police | troops | agents | rebels; ARG1 @estate
  - win.01 land.02 bag.01 net.03 eye.01: ARG0 @team; ARG1 @prize
  - top.02 down.01 stun.01 rout.02 host.01 beat.03 face.01: ARG0 @team; ARG1 @team
  - cool.01 heat.01 warm.01 control.01 turn.01 spin.01 run.01: ARG0 @machine; ARG1 @device
  - monitor.01 track.01 record.01 measure.01 control.01 process.01 store.01 sense.01 log.01: ARG0 @gadget; ARG1 @signal
  - shade.01 shield.01 guard.01 house.01 support.01 trap.01 benefit.01 harm.01: ARG0 @cover; ARG1 @life
  - ferry.01 haul.01 shuttle.01 cart.01 transport.01 ship.01 tow.01: ARG0 @carrier; ARG1 @wares
  - stock.01 market.01 test.01 grade.01 price.01 export.01 supply.01 store.01: ARG0 @shop; ARG1 @wares
  - bite.01 sting.01 hunt.01 spot.01 attack.01 herd.01 chase.01 scare.01: ARG0 @animal; ARG1 @crowd
  - shock.01 anger.01 alarm.01 puzzle.01 split.01 worry.01 surprise.01: ARG0 @affair; ARG1 @crowd

# What the parties to a contract do to an @asset.
duties: >-
  disclose.01 transfer.01 modify.01 distribute.01 publish.01 share.01 store.01 reproduce.01 export.01
  retain.01 use.01 destroy.01 remove.01 alter.01 return.02 sell.01 copy.01 assign.01 damage.01 inspect.01
  translate.01 protect.01 maintain.01 deliver.01

# The role of the one who is said to have done a deed, and the deed's role and preposition.
charges:
  charge.05: ARG1 ARG2 with
  accuse.01: ARG1 ARG2 of
  convict.01: ARG1 ARG2 of
  arrest.01: ARG1 ARG2 for
  indict.01: ARG1 ARG2 for
  blame.01: ARG1 ARG2 for
  praise.01: ARG1 ARG2 for
  criticize.01: ARG1 ARG2 for
  punish.01: ARG1 ARG2 for
  thank.01: ARG1 ARG2 for
  jail.01: ARG1 ARG3 for
  fine.01: ARG2 ARG3 for

# Participles in the lists of phrases. Each has the noun after it as its ARG1.
participles:
  bent: bend.01
  broken: break.01
  bruised: bruise.01
  chipped: chip.01
  cracked: crack.02
  curved: curve.01
  dented: dent.01
  faded: fade.01
  frayed: fray.01
  rusted: rust.01
  stained: stain.01
  torn: tear.01

# The past and the participle, where a rule would not give them.
irregular: >-
  beat beat beaten, bend bent bent, break broke broken, bring brought brought, build built built,
  buy bought bought, catch caught caught, choose chose chosen, cut cut cut, drive drove driven,
  eat ate eaten, fall fell fallen, find found found, freeze froze frozen, give gave given,
  grow grew grown, hang hung hung, hide hid hidden, hit hit hit, lend lent lent, pay paid paid,
  put put put, read read read, rise rose risen, run ran run, see saw seen, sell sold sold,
  send sent sent, sew sewed sewn, shake shook shaken, shoot shot shot, show showed shown,
  shrink shrank shrunk, sing sang sung, sink sank sunk, sit sat sat, sleep slept slept,
  slit slit slit, spend spent spent, split split split, stand stood stood, steal stole stolen,
  strike struck struck, swim swam swum, take took taken, tear tore torn, wear wore worn,
  win won won, write wrote written, control controlled controlled, transfer transferred transferred,
  permit permitted permitted
