"""Caribbean Stud with friends: up to six seats, one dealer and one deck."""
