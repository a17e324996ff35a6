"""The players' sentences for what the strategist and the table reader give as codes.

Nothing reads these sentences back, so any may be reworded or translated. Commands that have no
site use them too, so nothing here may import a model.
"""
