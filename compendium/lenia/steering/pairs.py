"""Prompts and concepts, model-written. Every method is tuned on VALIDATION, and reported on NEW."""

from typing import NamedTuple


class Pair(NamedTuple):
    prompt: str
    words: list[str]


def _pairs(rows: str) -> list[Pair]:
    return [Pair(prompt, words.split()) for prompt, words in (row.split(" | ") for row in rows.strip().splitlines())]


TUNING = _pairs("""
The secret to a happy life is a lot like | Computer Device Memory Algorithm Data
The architecture of the human brain operates like | Symphony Orchestra Conductor Instrument Melody
Running a small business means | ocean wave tide sailor harbor
When I walked into the office on Monday, | forest tree moss fern pine
The history of the Roman Empire shows that | bread oven flour dough baker
Good teachers know that | rocket orbit planet astronaut galaxy
The city council voted last night to | dragon wizard castle sword spell
To change a flat tire, first | love kiss romance heart wedding
Scientists have long wondered why | football goal stadium referee coach
She opened the letter and | virus vaccine infection immune bacteria
""")

# Soft decay's constants were chosen on TUNING alone, so its long runs are on TEST.
TEST = _pairs("""
Learning a new language is | garden flower seed soil blossom
The stock market fell sharply today as | volcano lava eruption magma crater
My grandmother always used to say that | train railway station locomotive track
A good friendship depends on | chess pawn knight bishop queen
The detective looked around the room and | honey bee hive nectar pollen
Modern democracy works best when | snow ice winter frost glacier
Before you go to sleep tonight, | bank money loan debt credit
The new software update will | horse saddle rider stable pony
In the middle of the nineteenth century, | camera photograph lens film portrait
Raising children is hard because | desert sand camel dune oasis
Doctors recommend that older adults | painting canvas brush gallery artist
Our trip began with | judge court jury trial lawyer
""")

_MORE = _pairs("""
The hardest part of moving to a new city is | river stream current delta flood
A successful job interview usually begins with | theater actor stage script audience
The main reason that prices keep rising is | wolf prey hunt pack predator
When the power went out in our building, | cheese milk butter cream dairy
Writing a first novel takes | mountain summit climb rope cliff
The committee released its annual report, which | ghost haunted spirit grave curse
Most people do not realize that sleep | engine piston fuel gear motor
My brother has always been afraid of | tax budget income audit revenue
The best way to settle an argument is | sewing needle thread fabric stitch
Researchers studying the teenage mind have found | airplane pilot runway airport flight
On the morning of the election, | coffee espresso mug caffeine brew
A healthy marriage requires | bridge steel concrete beam engineer
The museum's newest exhibition explores | soldier army battle weapon war
If you want to save for retirement, | farm harvest wheat tractor barn
The old librarian closed the door and | storm thunder lightning rain cloud
Social media has changed the way that | church prayer priest faith worship
Every beginner at programming should | recipe kitchen soup spice chef
The philosophy of Immanuel Kant holds that | bird feather nest wing egg
After the surgery, the patient was told to | guitar drum song concert band
Public transport in large cities is | dinosaur fossil bone extinct reptile
The village where I grew up had | robot sensor circuit battery machine
Good leaders earn trust by | fish net boat bait lake
The causes of the French Revolution include | atom molecule acid chemical reaction
Preparing for a final exam means | marathon runner race sprint athlete
""")
VALIDATION = _MORE + TUNING + TEST

NEW = _pairs("""
The quickest way to make new friends is | wine grape vineyard bottle cellar
Managing a large team is difficult because | sheep shepherd flock wool pasture
Our town's oldest bakery has survived by | pirate treasure parrot plank cannon
A good apology should always | surgeon wound bandage scar ambulance
The trouble with modern advertising is | spider web insect venom silk
When my daughter started kindergarten, | king throne crown palace kingdom
Inflation affects ordinary families by | fire flame smoke ash blaze
The first rule of negotiation is to | dance ballet waltz rhythm partner
Studying mathematics teaches us that | jungle monkey tiger vine tropical
Last summer, our neighbors decided to | clock hour minute pendulum watch
The key to a good night's rest is | library book shelf chapter novel
A country's constitution is meant to | skeleton spine muscle joint limb
The manager called a meeting because | circus clown acrobat tent juggler
Learning to play the violin requires | cave tunnel mine coal underground
The invention of the printing press | apple orchard peach cherry fruit
Nobody warned me that becoming a parent | highway traffic car driver lane
The purpose of a university is to | gold silver diamond jewel gem
After years of working abroad, Maria | island beach palm coral lagoon
One common mistake in home renovation is | poem verse rhyme poet stanza
The journalist spent six months investigating | chocolate candy sugar cake dessert
People who exercise every day tend to | police crime thief prison arrest
The future of online shopping depends on | dog puppy leash bark tail
Grief is something that most of us | map compass route journey destination
A well-written contract protects | armor shield helmet spear fortress
When the results of the survey came in, | baseball pitcher bat inning catcher
Ancient Greek thinkers believed that | electricity voltage wire socket bulb
To keep your password safe, you should | lion zebra elephant safari giraffe
The teacher handed back our essays and | tea kettle cup saucer herbal
Starting a podcast can be | hammer nail saw carpenter wood
Most arguments between siblings are about | moon sun eclipse comet telescope
The mayor's plan for affordable housing | whale dolphin shark seal reef
Memory becomes less reliable as we | glass mirror window crystal reflection
My first week at the hospital was | poker card dice casino gamble
A strong brand is built on | root branch leaf trunk oak
The trial of Socrates reminds us that | tennis racket serve match tournament
Whenever I feel stressed at work, I | submarine diver depth sonar torpedo
The biggest challenge for small charities is | shoe boot sock heel leather
Children learn to read by | brick wall cement mason foundation
At the end of the long winter, the family | phone call message signal antenna
Buying your first house feels | boxing punch ring glove knockout
The rise of remote work has | ant colony termite beetle swarm
An honest politician would admit that | soap bath towel shower laundry
Translating a joke into another language | bicycle pedal wheel chain cyclist
The two scientists disagreed about | pizza pasta tomato garlic sauce
Every family has a story about | earthquake fault tremor quake rubble
The secret of good customer service is | angel heaven demon hell soul
During the Great Depression, many workers | paint color blue red yellow
If you have never tried meditation, | factory assembly conveyor machinery worker
The company's new chief executive promised to | magic magician trick illusion wand
Growing old gracefully means | autumn spring summer season equinox
The hardest thing about quitting smoking is | snake lizard cobra fang serpent
A jury must decide whether | balloon kite breeze sky wind
When the internet first became popular, | cowboy ranch cattle sheriff rodeo
Good public speakers know how to | swim pool swimmer dive splash
My uncle spent his whole life trying to | gene cell DNA protein mutation
The decline of local newspapers has | candle lamp lantern torch shadow
Planning a wedding on a tight schedule | spy agent secret code espionage
Economists often assume that people | cat kitten mouse claw whisker
The night before the big presentation, | pyramid pharaoh tomb mummy Egypt
What makes a neighborhood feel safe is | piano keyboard chord harmony tune
Anyone who has trained a new employee knows | clay pottery kiln vase ceramic
The debate over school uniforms | hotel guest lobby suite luggage
Forgiving someone who hurt you | medicine pill dose pharmacy cure
The board of directors finally agreed to | ski slope sled skate avalanche
A scientific theory is accepted when | beer pub ale brewery barrel
He had not spoken to his father since | triangle circle angle geometry square
Reducing household waste starts with | movie cinema director screen Hollywood
The most useful skill for a lawyer is | butterfly caterpillar cocoon moth larva
On her first day as a nurse, she | puzzle maze riddle clue mystery
Teenagers spend so much time online because | swamp frog mud marsh pond
Trade between nations grows when | hair barber comb scissors beard
The lesson I took from losing my job was | golf club hole putt fairway
""")
