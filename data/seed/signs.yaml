# The seed corpus. Every sentence, chain and number in it is model-written, and no person has reviewed it.
#
# about:   field, difficulty, indexical order, r
# context: one sentence that takes the contested sign and its neutral match alike
# sides:   for each community: figure | valence | chain | a sentence in its own voice
#          The communities are a progressive and a conservative in politics, who are read as Democrat and Republican,
#          and specialist and lay elsewhere.
# parting: the assumption on which the two chains part
# ground:  what both can accept
# neutral: the matched sign | the chain that both communities share

- sign: freedom
  about: [politics, easy, 2, 0.7]
  context: The mayor gave a short speech about {}.
  sides:
    - the organizer | 0.8 | real options in life > security from want > shared public provision | Nobody has much freedom while one illness can cost them their home.
    - the self-reliant citizen | 0.9 | being left alone > personal responsibility > limited government | We keep our freedom by keeping the state out of our own decisions.
  parting: whether need or coercion is the greater constraint
  ground: Both want people to be the authors of their own lives.
  neutral: punctuality | arriving on time > respect for others > a reliable routine
- sign: equality
  about: [politics, easy, 2, 0.6]
  context: The class spent the morning discussing {}.
  sides:
    - the civil rights advocate | 0.9 | fair starting points > removing structural barriers > shared public provision | Real equality means that a child's address does not decide her future.
    - the constitutionalist | 0.7 | the same rules for all > reward for merit > impartial institutions | The law owes us equality of treatment, and the rest we must earn.
  parting: whether fairness lies in the rules or in the conditions
  ground: Both reject privilege by birth.
  neutral: geography | maps and places > knowing the world > a school subject
- sign: justice
  about: [politics, easy, 2, 0.5]
  context: Her letter to the editor was about {}.
  sides:
    - the reformer | 0.9 | repairing harm > addressing root causes > reforming institutions | There is no justice until we repair what the system has broken.
    - the victims' advocate | 0.9 | getting what is due > personal responsibility > the rule of law | Victims deserve justice, and offenders must answer for their choices.
  parting: whether a wrong belongs to a person or to a system
  ground: Both want the harmed to be heard and the innocent protected.
  neutral: gardening | tending plants > patient work > a quiet pastime
- sign: patriotism
  about: [politics, easy, 2, 0.6]
  context: The principal talked to the students about {}.
  sides:
    - the loyal dissenter | 0.4 | holding the country to its ideals > honest criticism > reforming institutions | The deepest patriotism is to insist that the country keep its promises.
    - the veteran | 0.9 | love of country > gratitude for sacrifice > inherited tradition > national unity | We teach patriotism so that children know what was given for them.
  parting: whether love shows first as criticism or as gratitude
  ground: Both feel responsible for what the country becomes.
  neutral: handwriting | forming letters > clear communication > a school subject
- sign: welfare
  about: [politics, easy, 2, 0.7]
  context: The committee published a long report on {}.
  sides:
    - the social worker | 0.7 | help in hard times > security from want > shared public provision | For most families welfare is a bridge over one bad year.
    - the taxpayer | -0.4 | a risk of dependence > the dignity of work > personal responsibility | Good welfare leads back to work instead of replacing it.
  parting: whether aid mostly enables work or displaces it
  ground: Both want fewer people to be poor for long.
  neutral: rainfall | water from the sky > seasonal records > practical planning
- sign: regulation
  about: [politics, easy, 2, 0.6]
  context: The next item on the agenda is {}.
  sides:
    - the consumer advocate | 0.6 | protection from harm > checks on corporate power > public accountability | Clean water came from regulation, because no family can test every tap.
    - the small business owner | -0.5 | cost and paperwork > barriers to enterprise > limited government | Each new regulation falls hardest on the smallest firms.
  parting: whether markets or agencies fail more often
  ground: Both want rules that are clear and that prevent real harm.
  neutral: scheduling | setting dates > coordinating people > practical planning
- sign: taxation
  about: [politics, easy, 2, 0.6]
  context: The third chapter deals with {}.
  sides:
    - the public school teacher | 0.5 | paying a fair share > mutual obligation > shared public provision | Through taxation we buy together what none of us could buy alone.
    - the entrepreneur | -0.5 | taking what was earned > property rights > limited government | Heavy taxation takes from families what they could spend more wisely.
  parting: whether income is first private or jointly made
  ground: Both resent waste and special favors.
  neutral: navigation | finding the way > maps and instruments > arriving safely
- sign: diversity
  about: [politics, easy, 2, 0.7]
  context: The college held a workshop on {}.
  sides:
    - the inclusion officer | 0.8 | representation of all groups > removing structural barriers > belonging for everyone | We need diversity so that institutions look like the people they serve.
    - the classical liberal | -0.1 | variety of opinion > judging people as individuals > reward for merit | The diversity that a campus needs most is in what people think.
  parting: whether group identity should count in decisions
  ground: Both think that a room of identical people makes worse choices.
  neutral: proofreading | finding errors > careful work > clear communication
- sign: immigration
  about: [politics, easy, 2, 0.8]
  context: The radio program was devoted to {}.
  sides:
    - the refugee volunteer | 0.7 | people seeking a better life > human dignity > belonging for everyone | Every wave of immigration has renewed this country.
    - the border resident | -0.1 | entry by lawful consent > the rule of law > national unity | A nation can welcome immigration only when it controls the terms.
  parting: what a country owes to those outside it
  ground: Both want an orderly process that does not leave people in limbo.
  neutral: astronomy | stars and planets > knowing the world > a sense of wonder
- sign: socialism
  about: [politics, easy, 2, 0.9]
  context: He borrowed a library book about {}.
  sides:
    - the young tenant | 0.4 | health care and housing for all > security from want > economic democracy | To my friends socialism just means a doctor when you are sick.
    - the exile | -0.9 | state control of the economy > concentrated power > loss of liberty | My family fled socialism, with its queues and its informers.
  parting: which countries count as the example
  ground: Both fear power that ordinary people cannot answer back to.
  neutral: carpentry | working with wood > skilled hands > useful things
- sign: capitalism
  about: [politics, easy, 2, 0.7]
  context: We watched a documentary about {}.
  sides:
    - the union member | -0.4 | profit before people > concentrated wealth > checks on corporate power | Left to itself, capitalism rewards owning far more than working.
    - the entrepreneur | 0.8 | voluntary exchange > reward for merit > growth and prosperity | Nothing has lifted more people from poverty than capitalism.
  parting: whether a bargain between unequals is free
  ground: Both dislike monopolies and rigged markets.
  neutral: beekeeping | tending hives > patient work > honey and pollination
- sign: family values
  about: [politics, easy, 2, 0.6]
  context: The candidate answered a question about {}.
  sides:
    - the working parent | 0.1 | care in every kind of household > paid leave and child care > belonging for everyone | Real family values would give every parent time with a newborn.
    - the churchgoing parent | 0.9 | marriage and commitment > moral formation > inherited tradition | We live by family values because children need a stable home.
  parting: whether the form of a family matters or only its care
  ground: Both want children raised by adults who stay.
  neutral: office hours | times when doors are open > coordinating people > a reliable routine
- sign: woke
  about: [politics, easy, 3, 0.9]
  context: A listener called in to ask about the word {}.
  sides:
    - the activist | 0.3 | alert to injustice > listening to the excluded > reforming institutions | To be woke once simply meant noticing how others are treated.
    - the free speech defender | -0.8 | enforced opinion > fear of speaking > loss of liberty | In a woke workplace people learn to hide what they think.
  parting: whether the word names a concern or the way it is enforced
  ground: Both object to people being shamed into silence.
  neutral: awake | not asleep > paying attention > ready for the day
- sign: policing
  about: [politics, easy, 2, 0.7]
  context: The town meeting turned to the subject of {}.
  sides:
    - the neighborhood organizer | -0.3 | unequal use of force > public accountability > reforming institutions | Our block gets plenty of policing and too little protection.
    - the shopkeeper | 0.8 | safe streets > public order > the rule of law | Steady policing is what lets a poor neighborhood open its shops.
  parting: whether the greater danger is abuse or absence
  ground: Both want to call for help without fear.
  neutral: landscaping | lawns and trees > regular upkeep > pleasant surroundings
- sign: gun control
  about: [politics, easy, 2, 0.9]
  context: The newspaper ran a series on {}.
  sides:
    - the emergency nurse | 0.8 | fewer deaths > protection from harm > public health | Sensible gun control would spare families the nights I have seen.
    - the rural householder | -0.8 | disarming the law-abiding > self-defense > constitutional rights | Out here gun control means waiting forty minutes for help.
  parting: whether safety is provided together or by oneself
  ground: Both want weapons kept from people who mean harm.
  neutral: bird watching | observing wildlife > patient attention > a quiet pastime
- sign: religious liberty
  about: [politics, medium, 2, 0.6]
  context: The professor has written widely on {}.
  sides:
    - the pluralist | 0.4 | freedom from imposed belief > a neutral state > protection of minorities | My religious liberty ends where it would take away your rights.
    - the believer | 0.9 | living by conscience > faith in public life > constitutional rights | We ask for religious liberty at work and school as well as at worship.
  parting: who must yield when conscience and equal service collide
  ground: Neither wants the state to dictate belief.
  neutral: coastal erosion | waves wearing land > gradual change > practical planning
- sign: free speech
  about: [politics, medium, 2, 0.5]
  context: The students organized a panel on {}.
  sides:
    - the campus advocate | 0.6 | a voice for the powerless > protection from harassment > belonging for everyone | There is little free speech for people who are hounded out of the room.
    - the dissenting scholar | 0.9 | saying unpopular things > open debate > constitutional rights | We need free speech most for the views that offend us.
  parting: whether speech can itself silence others
  ground: Both want people to be able to challenge the powerful.
  neutral: time management | ordering tasks > practical planning > a reliable routine
- sign: equity
  about: [politics, medium, 2, 0.7]
  context: The school board asked for a briefing on {}.
  sides:
    - the school counselor | 0.9 | help according to need > fair starting points > removing structural barriers | For us equity means more help for the children who begin with less.
    - the exam school parent | -0.5 | engineered outcomes > unequal rules > reward for merit | When equity closes the advanced class, no child gains.
  parting: whether unequal results show unfair treatment
  ground: Both want struggling children to get better teaching.
  neutral: ventilation | fresh air > healthy rooms > regular upkeep
- sign: privilege
  about: [politics, hard, 3, 0.7]
  context: The essay opens with a paragraph on {}.
  sides:
    - the sociology teacher | -0.3 | unearned advantage > seeing hidden barriers > mutual obligation | Naming privilege only means noticing the obstacles you never met.
    - the self-made worker | -0.6 | guilt by category > effort denied > judging people as individuals | Talk of privilege ignores what my parents went without.
  parting: whether a statement about groups is a judgment on a person
  ground: Both know that luck and effort each shape a life.
  neutral: breakfast | the first meal > energy for the day > a reliable routine
- sign: merit
  about: [politics, hard, 3, 0.5]
  context: The dean made a few remarks about {}.
  sides:
    - the admissions reformer | 0.1 | achievement given opportunity > seeing hidden barriers > fair starting points | We cannot judge merit without asking how far someone had to climb.
    - the scholarship winner | 0.9 | talent and effort > the same rules for all > impartial institutions | Selection on merit was my way past people with connections.
  parting: whether a test measures the person or the upbringing
  ground: Both want talent found wherever it is born.
  neutral: parking | places for cars > coordinating people > practical planning
- sign: tradition
  about: [politics, medium, 2, 0.4]
  context: My grandfather often spoke about {}.
  sides:
    - the reformer | 0.1 | habits open to question > asking who was left out > reforming institutions | A tradition deserves to last if everyone can live well within it.
    - the parish elder | 0.9 | tested wisdom > duty across generations > stable communities | A tradition often solves a problem that we have forgotten we had.
  parting: who bears the burden of proof for change
  ground: Both want to hand on something worth keeping.
  neutral: fishing | catching fish > patient attention > a quiet pastime
- sign: sustainability
  about: [politics, medium, 2, 0.4]
  context: The company's annual report has a page on {}.
  sides:
    - the climate campaigner | 0.9 | living within natural limits > duty to the future > collective action | True sustainability means cutting emissions while there is still time.
    - the rancher | 0.3 | careful stewardship > local control > growth and prosperity | Our kind of sustainability has kept this land working for a century.
  parting: whether owners or governments are the better stewards
  ground: Both want to leave the land fit for their grandchildren.
  neutral: inventory | counting stock > accurate records > practical planning
- sign: climate policy
  about: [politics, easy, 2, 0.8]
  context: The senator's office hired an adviser on {}.
  sides:
    - the climate campaigner | 0.8 | preventing disaster > duty to the future > collective action | Strong climate policy costs far less than the floods will.
    - the plant worker | -0.4 | higher energy bills > lost local jobs > growth and prosperity | A climate policy that shuts our plant just moves the smoke abroad.
  parting: how to weigh present costs against later ones
  ground: Both want energy that is clean, reliable and affordable.
  neutral: travel planning | booking trips > coordinating people > arriving safely
- sign: school choice
  about: [politics, medium, 2, 0.6]
  context: Parents filled the hall to hear about {}.
  sides:
    - the public school teacher | -0.5 | money leaving public schools > children left behind > shared public provision | With school choice the hardest cases stay and the funding goes.
    - the homeschooling parent | 0.9 | parents deciding > competition among schools > local control | Through school choice poor families get what rich ones always had.
  parting: whether exit or voice improves a school
  ground: Neither accepts a child being stuck in a failing school.
  neutral: bus routes | ways to school > coordinating people > arriving safely
- sign: unions
  about: [politics, medium, 2, 0.5]
  context: The museum opened an exhibit on {}.
  sides:
    - the shop steward | 0.9 | workers standing together > checks on corporate power > economic democracy | We owe the weekend to unions and to those who struck for it.
    - the independent contractor | -0.3 | compulsory dues > rigid work rules > individual choice | I respect unions, so long as joining one is my own decision.
  parting: whether a worker is stronger alone or in a bloc
  ground: Both want good work to be well paid.
  neutral: fossils | remains in rock > the distant past > a sense of wonder
- sign: entitlements
  about: [politics, medium, 3, 0.5]
  context: The budget has a separate table for {}.
  sides:
    - the retiree advocate | 0.6 | earned benefits > a promise kept > security from want | What they call entitlements we paid for out of every wage.
    - the budget hawk | -0.4 | automatic spending > debt for our children > fiscal restraint | Unless we reform entitlements they will crowd out everything else.
  parting: whether the first duty is to the old or to the young
  ground: Both want the programs to be there in forty years.
  neutral: stationery | paper and pens > everyday supplies > accurate records
- sign: sovereignty
  about: [politics, medium, 2, 0.4]
  context: The ambassador was asked about {}.
  sides:
    - the internationalist | 0.2 | a right with duties > cooperation among nations > human dignity | No claim of sovereignty excuses a state that abuses its people.
    - the nationalist | 0.9 | self-government > consent of citizens > national unity | Without sovereignty our laws are made by people we cannot vote out.
  parting: whether shared rules extend self-government or dilute it
  ground: Both want rulers to answer to the ruled.
  neutral: etiquette | good manners > respect for others > smooth occasions
- sign: election integrity
  about: [politics, medium, 3, 0.8]
  context: The county clerk gave an interview on {}.
  sides:
    - the voting rights lawyer | 0.1 | every eligible vote counted > removing structural barriers > equal citizenship | There is no election integrity if lawful voters are turned away.
    - the poll watcher | 0.9 | only lawful votes counted > verification > trust in institutions | Showing identification is a small price for election integrity.
  parting: whether exclusion or fraud is the error to guard against
  ground: Both want a result that the loser can accept.
  neutral: record keeping | filing documents > accurate records > finding things later
- sign: misinformation
  about: [politics, hard, 3, 0.7]
  context: The library is hosting a talk on {}.
  sides:
    - the fact checker | -0.8 | falsehood at scale > protection from harm > trust in expertise | Health misinformation spreads faster than any correction.
    - the skeptic | -0.3 | a label for dissent > officials deciding truth > open debate | What was called misinformation last year is sometimes accepted today.
  parting: who may be trusted to say what is false
  ground: Neither wants to be lied to.
  neutral: bookbinding | sewing pages > skilled hands > useful things
- sign: expertise
  about: [politics, hard, 3, 0.5]
  context: The editorial made a point about {}.
  sides:
    - the public health officer | 0.8 | tested knowledge > evidence in policy > trust in institutions | When lives are at stake we should let expertise guide us.
    - the practical citizen | 0.1 | advice with blind spots > common sense > consent of citizens | We should hear expertise and then let voters weigh the costs.
  parting: where facts end and values begin
  ground: Both want advisers who admit what they do not know.
  neutral: spelling | letters in order > careful work > clear communication
- sign: elites
  about: [politics, hard, 3, 0.6]
  context: His new podcast is mostly about {}.
  sides:
    - the economic populist | -0.7 | the very rich > concentrated wealth > checks on corporate power | The real elites own the companies and write the tax code.
    - the small town voter | -0.8 | the credentialed class > contempt for ordinary people > local control | The elites in media and universities look down on towns like mine.
  parting: whether power lies in money or in culture
  ground: Both feel that decisions are made far from them.
  neutral: bicycles | two wheels > getting around > healthy exercise
- sign: democracy
  about: [politics, hard, 3, 0.4]
  context: The children made posters about {}.
  sides:
    - the voting rights lawyer | 0.9 | majority rule > equal citizenship > reforming institutions | In a democracy each vote should weigh the same wherever it is cast.
    - the constitutionalist | 0.7 | consent within limits > checks and balances > constitutional rights | Our democracy lasts because even majorities are restrained.
  parting: how far a majority should be checked
  ground: Both want power to change hands in peace.
  neutral: volcanoes | erupting mountains > forces of nature > a sense of wonder
- sign: security
  about: [politics, medium, 2, 0.3]
  context: Voters were surveyed on the topic of {}.
  sides:
    - the social worker | 0.7 | a steady home and income > freedom from fear > shared public provision | For most people security is knowing that the rent is covered.
    - the veteran | 0.9 | defense against threats > strength and readiness > public order | The first duty of government is the security of its citizens.
  parting: which threats come first
  ground: Both want families to sleep without worry.
  neutral: commuting | traveling to work > getting around > a reliable routine
- sign: fairness
  about: [politics, hard, 2, 0.4]
  context: The coach had a lot to say about {}.
  sides:
    - the organizer | 0.9 | help according to need > mutual obligation > fair starting points | Simple fairness asks the most of those who have the most.
    - the self-made worker | 0.9 | reward in proportion > the dignity of work > the same rules for all | To me fairness is getting out what you put in.
  parting: whether need or contribution sets the share
  ground: Both are angered by cheating.
  neutral: stretching | loosening muscles > avoiding injury > healthy exercise
- sign: choice
  about: [politics, easy, 2, 0.8]
  context: The pamphlet keeps returning to the word {}.
  sides:
    - the clinic volunteer | 0.9 | control of one's body > private conscience > equal citizenship | A pregnancy must be a woman's own choice to continue.
    - the pro-life counselor | -0.3 | a decision over another life > protecting the vulnerable > human dignity | We cannot call it only a choice when a second life is at stake.
  parting: when a developing life has claims of its own
  ground: Both want no woman to face a pregnancy alone and afraid.
  neutral: address | where someone lives > finding a place > accurate records
- sign: affirmative action
  about: [politics, easy, 2, 0.8]
  context: She is writing her thesis on {}.
  sides:
    - the civil rights advocate | 0.7 | opening closed doors > repairing harm > representation of all groups | We need affirmative action because exclusion outlives its laws.
    - the constitutionalist | -0.7 | preference by race > unequal rules > judging people as individuals | However well meant, affirmative action sorts applicants by ancestry.
  parting: whether a remedy may use the categories of the wrong
  ground: Both hope for a day when ancestry predicts nothing.
  neutral: medieval pottery | old clay vessels > the distant past > skilled hands
- sign: big government
  about: [politics, medium, 3, 0.6]
  context: The columnist wrote again about {}.
  sides:
    - the public servant | 0.2 | a slogan against services > collective action > shared public provision | People scorn big government until the flood reaches their street.
    - the self-reliant citizen | -0.9 | distant bureaucracy > concentrated power > loss of liberty | Under big government, neighbors stop doing things for each other.
  parting: whether the state is us or something over us
  ground: Both want offices that answer the phone and do their job.
  neutral: winter weather | cold and snow > seasonal records > practical planning
- sign: globalization
  about: [politics, medium, 2, 0.3]
  context: The seminar this term is on {}.
  sides:
    - the labor campaigner | 0.0 | capital without borders > weaker workers > cooperation among nations | We need globalization of labor rights to match that of money.
    - the mill town voter | -0.4 | factories leaving > lost local jobs > national self-reliance | For our town globalization meant a padlock on the mill.
  parting: whether the cure is wider rules or firmer borders
  ground: Both think that the gains were badly shared.
  neutral: cartography | drawing maps > careful work > knowing the world
- sign: heritage
  about: [politics, hard, 3, 0.5]
  context: The festival program includes a session on {}.
  sides:
    - the public historian | 0.3 | many pasts > asking who was left out > honest criticism | Our heritage includes the people whose names were never carved.
    - the local historian | 0.9 | what our ancestors built > gratitude for sacrifice > inherited tradition | We honor our heritage without pretending that it was perfect.
  parting: whether to commemorate is to endorse
  ground: Both fear that the past will be forgotten.
  neutral: baking | bread and cakes > skilled hands > sharing food
- sign: parental rights
  about: [politics, medium, 2, 0.6]
  context: The council received many letters about {}.
  sides:
    - the school librarian | 0.1 | one family's veto > the child's own interests > trust in expertise | Your parental rights should not decide what my child may read.
    - the homeschooling parent | 0.9 | raising one's own children > moral formation > local control | Our parental rights do not stop at the school door.
  parting: who speaks for a child when adults disagree
  ground: Both want parents informed and children safe.
  neutral: street lighting | lamps at night > seeing the way > regular upkeep

- sign: theory
  about: [science, easy, 1, 0.5]
  context: The teacher wrote the word {} on the board.
  sides:
    - the researcher | 0.9 | a tested explanation > converging evidence > reliable prediction | Germ theory has survived every test we could devise.
    - the everyday speaker | 0.0 | a hunch > not yet proven > open to doubt | I have a theory about the missing socks, but it is only a guess.
  parting: whether the word marks the end of testing or its start
  ground: Both ask how well an idea has been checked.
  neutral: triangle | three sides > a simple shape > a school subject
- sign: significant
  about: [science, medium, 1, 0.4]
  context: The reviewer underlined the word {}.
  sides:
    - the statistician | 0.3 | unlikely under chance > a formal threshold > measured uncertainty | The effect is significant but far too small to matter.
    - the news reader | 0.6 | large and important > worth acting on > a change in daily life | If the benefit is significant then I expect to feel it.
  parting: whether the word speaks of certainty or of size
  ground: Both want to know how big the effect is and how sure.
  neutral: rectangular | having four corners > a simple shape > easy to measure
- sign: uncertainty
  about: [science, hard, 3, 0.4]
  context: The last slide was about {}.
  sides:
    - the forecaster | 0.5 | a calculated range > measured uncertainty > reliable prediction | We report the uncertainty because we know how far off we could be.
    - the news reader | -0.5 | not knowing > open to doubt > a reason to wait | With so much uncertainty, it sounds as if nobody knows.
  parting: whether admitting error shows knowledge or its lack
  ground: Both want to know how far a number can be trusted.
  neutral: funding | money for work > practical planning > accurate records
- sign: chemical
  about: [science, easy, 1, 0.5]
  context: The crossword's longest answer was {}.
  sides:
    - the chemist | 0.1 | any substance > dose and exposure > measured risk | Water is a chemical, and the dose decides what is safe.
    - the careful shopper | -0.7 | an artificial additive > hidden danger > protecting my family | I do not want some chemical I cannot name in the baby's food.
  parting: whether origin or dose makes a thing harmful
  ground: Both want products tested before they are sold.
  neutral: umbrella | cover from rain > staying dry > everyday supplies
- sign: organic
  about: [science, medium, 2, 0.4]
  context: The label on the box said {}.
  sides:
    - the chemist | 0.0 | based on carbon > a formal definition > a class of compounds | Benzene is organic and I would not drink it.
    - the careful shopper | 0.8 | grown naturally > wholesome food > protecting my family | We buy organic because it feels closer to the farm.
  parting: whether the word describes molecules or farming
  ground: Both care what a thing is made of.
  neutral: fragile | easily broken > careful handling > arriving safely
- sign: radiation
  about: [science, medium, 1, 0.4]
  context: The museum guide explained {}.
  sides:
    - the physicist | 0.1 | energy in transit > dose and exposure > measured risk | Sunlight and radio are radiation, and most kinds cannot ionize anything.
    - the worried neighbor | -0.8 | invisible poison > hidden danger > protecting my family | I cannot see radiation, so I have to take their word for it.
  parting: whether the word covers all kinds or the harmful ones
  ground: Both want exposure measured by someone independent.
  neutral: tides | the sea rising and falling > forces of nature > a regular cycle
- sign: innocent
  about: [law, medium, 1, 0.4]
  context: The witness used the word {}.
  sides:
    - the defense lawyer | 0.6 | not proven guilty > the burden of proof > due process | My client is innocent in law until the state proves otherwise.
    - the victim's relative | 0.5 | did not do it > what really happened > moral blame | They let him go, but that does not make him innocent.
  parting: whether the word reports a proof or a fact
  ground: Neither wants the wrong person punished.
  neutral: yesterday | the day before > a point in time > accurate records
- sign: technicality
  about: [law, hard, 3, 0.5]
  context: The reporter's notes contain the word {}.
  sides:
    - the appellate judge | 0.4 | a procedural right > limits on the state > due process | What the papers call a technicality is the rule against unlawful searches.
    - the victim's relative | -0.8 | a loophole > escaping blame > losing trust | He walked free on a technicality and we got nothing.
  parting: whether procedure is part of justice or in its way
  ground: Both want cases built well enough to stand.
  neutral: corridor | a passage between rooms > finding a place > part of a building
- sign: assault
  about: [law, medium, 1, 0.3]
  context: The student looked up the word {}.
  sides:
    - the tort lawyer | -0.5 | causing fear of contact > a formal definition > legal liability | A raised fist can be assault though it never lands.
    - the everyday speaker | -0.9 | a violent attack > bodily injury > moral blame | How can it be assault when nobody was touched?
  parting: whether the wrong is the threat or the blow
  ground: Both think that people should be safe from menace.
  neutral: envelope | a paper cover > sending letters > everyday supplies
- sign: hearsay
  about: [law, medium, 1, 0.3]
  context: The evening class covered {}.
  sides:
    - the trial lawyer | 0.0 | a statement made outside court > rules and exceptions > due process | A business record is hearsay, yet courts admit it daily.
    - the juror | -0.6 | gossip > not yet proven > open to doubt | It is only hearsay, so I would not believe a word.
  parting: whether the word marks a source or a lack of worth
  ground: Both prefer a witness who can be questioned.
  neutral: typing | pressing keys > skilled hands > clear communication
- sign: settlement
  about: [law, medium, 2, 0.3]
  context: The letter mentioned the {} twice.
  sides:
    - the litigator | 0.6 | an agreed end > managing cost and risk > no finding of fault | A settlement is often cheaper than winning.
    - the news reader | -0.3 | paying to hush it up > an admission > moral blame | Nobody pays a settlement that large unless they did it.
  parting: whether payment is a calculation or a confession
  ground: Both want the injured compensated without years of delay.
  neutral: appointment | an agreed time > coordinating people > a reliable routine
- sign: positive
  about: [medicine, easy, 1, 0.3]
  context: The nurse repeated the word {}.
  sides:
    - the pathologist | -0.4 | the marker was found > further testing > a diagnosis | The biopsy is positive, so we should talk about treatment.
    - the patient | 0.8 | good news > relief > getting back to life | The letter sounded positive and I thought I was clear.
  parting: whether the word reports a finding or a feeling
  ground: Both want the result understood the first time.
  neutral: elbow | a joint of the arm > bending and lifting > part of the body
- sign: palliative care
  about: [medicine, hard, 2, 0.5]
  context: The hospital has a leaflet on {}.
  sides:
    - the specialist nurse | 0.8 | relief of symptoms > support beside treatment > quality of life | Early palliative care helps people get through their treatment.
    - the patient's daughter | -0.6 | giving up > the end is near > fear of loss | When they offered palliative care I thought they had stopped trying.
  parting: whether comfort comes with treatment or replaces it
  ground: Both want the patient free of pain and not abandoned.
  neutral: hand washing | soap and water > preventing infection > a reliable routine
- sign: chronic
  about: [medicine, easy, 1, 0.3]
  context: At the top of the chart was the word {}.
  sides:
    - the family doctor | -0.2 | long lasting > ongoing management > quality of life | The condition is chronic but mild, and easy to manage.
    - the patient | -0.8 | very severe > never getting better > fear of loss | When I heard chronic I assumed it was as bad as it gets.
  parting: whether the word measures time or severity
  ground: Both want a plan for the years ahead.
  neutral: height | how tall someone is > easy to measure > accurate records
- sign: obesity
  about: [medicine, hard, 2, 0.6]
  context: The clinic ran an evening session on {}.
  sides:
    - the endocrinologist | -0.3 | a clinical category > measured risk > ongoing management | We treat obesity as a disease with many causes.
    - the patient | -0.8 | a judgment on me > moral blame > losing trust | Once obesity is on my chart, nobody hears my other symptoms.
  parting: whether a label can describe without judging
  ground: Both want care that treats the whole person.
  neutral: first aid | help after injury > simple skills > preventing harm
- sign: natural birth
  about: [medicine, hard, 2, 0.5]
  context: The midwife lent us a book on {}.
  sides:
    - the obstetrician | 0.1 | labor without intervention > measured risk > readiness to act | We support natural birth with a theatre down the hall.
    - the expectant mother | 0.8 | trusting my body > being in control > a meaningful experience | I hope for a natural birth in which I am asked and not just told.
  parting: whether intervention is a safeguard or a loss of say
  ground: Both want a safe delivery and a mother who is heard.
  neutral: baby names | choosing what to call a child > family conversation > a happy occasion
- sign: estimate
  about: [trades, easy, 1, 0.4]
  context: The plumber left the {} on the table.
  sides:
    - the contractor | 0.2 | a best guess before opening the wall > hidden conditions > managing cost and risk | An estimate changes when we find rot behind the tiles.
    - the homeowner | 0.3 | the price > a promise kept > losing trust | We budgeted on the estimate, and the bill was double.
  parting: whether a figure is a forecast or a commitment
  ground: Both want changes agreed before the work is done.
  neutral: wrench | a gripping tool > skilled hands > useful things
- sign: up to code
  about: [trades, medium, 1, 0.3]
  context: The listing included the phrase {}.
  sides:
    - the building inspector | 0.1 | the legal minimum > a formal threshold > measured risk | A house that is up to code is the least you may lawfully build.
    - the home buyer | 0.8 | well built > nothing to worry about > protecting my family | They said it was up to code, so we expected good quality.
  parting: whether a standard is a floor or a mark of quality
  ground: Both want a house that is safe to sleep in.
  neutral: near the station | close to trains > getting around > a short walk
- sign: waterproof
  about: [trades, medium, 1, 0.3]
  context: The catalog describes it as {}.
  sides:
    - the product engineer | 0.3 | rated to a depth and time > a formal threshold > regular upkeep | It is waterproof to one meter for half an hour, with new seals.
    - the customer | 0.8 | water never gets in > nothing to worry about > a promise kept | It said waterproof, so I took it swimming.
  parting: whether the word is a rating or an absolute
  ground: Both want the limits printed where they can be seen.
  neutral: yellow | a bright color > easy to see > pleasant surroundings
- sign: hacker
  about: [trades, easy, 2, 0.5]
  context: Her neighbor turned out to be a {}.
  sides:
    - the programmer | 0.8 | a playful builder > curiosity about systems > skilled craft | A good hacker takes things apart to make them better.
    - the bank customer | -0.8 | a computer criminal > hidden danger > protecting my family | Some hacker emptied my mother's account.
  parting: whether the word names a skill or its abuse
  ground: Both want systems that are hard to break into.
  neutral: florist | someone who sells flowers > skilled hands > a happy occasion
