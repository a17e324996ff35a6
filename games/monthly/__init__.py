"""The monthly report: a month of sealed days, summed up for a committee."""
