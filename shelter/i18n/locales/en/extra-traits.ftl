## Traits beyond the seven. A pack's own trait has the name that its author gave it.

trait-character = Character
trait-character-text = A helpful nature stands in for a profession, at half the points. The rest you have to live with.
trait-second-baggage = Second baggage
trait-second-baggage-text = It scores like the first. Action cards and events that name baggage leave it alone.
trait-own-text = A trait from the host's pack. A card with a skill stands in for a profession, at half the points.
story-by-character = thanks to character
story-by-own = thanks to a special trait

## What bots say of them. Each line is one way to say it.

bot-useful-character =
    You can't get a diploma in that, but it's { $skills }.
    Other people trained for { $skills }. I just came out this way.
    That's { $skills }, all day, and I couldn't stop if you asked.
    It takes up no shelf space, and it counts as { $skills }.
bot-idle-character =
    You'll get used to it. You won't have much choice.
    My family calls it charming. They're not here to say otherwise.
    I've been working on it, and it's coming along beautifully.
    Nice people are so forgettable in a confined space.
    At least with me you know in advance what the rows will be about.
    It only comes out under stress, so we should be fine.
    Everyone here has a flaw. Mine has been declared at the door.
    Think of it as something to talk about when I leave the room.
bot-teases-character =
    “{ $card }”. { $name }, we'd noticed.
    { $name }, is that all day, or do you take weekends off?
    “{ $card }”. And one bathroom between us. Lovely, { $name }.
    { $name }, you didn't need to spend a card on telling us that.
bot-teases-own =
    “{ $card }”. { $name }, I wasn't ready for that.
    { $name }, is that a boast or a warning?
    “{ $card }”. I'm putting that down in pencil, { $name }.
