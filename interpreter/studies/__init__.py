"""Questions about a game as a whole: is it sound, how does it play, and what are its odds?"""
