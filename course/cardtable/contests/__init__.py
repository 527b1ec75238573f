"""The strategy lab's reasoning: how good a strategy is, how sure that is, and why it loses.

It uses the standard library alone, and shows nothing: `cardtable.views` draws what is found here.
"""
