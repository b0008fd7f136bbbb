"""`gradelab eval`: the lab's readers, adapters, checks and graders, without the lab.

Nothing that is imported here may import a model: there is no database and no data folder.
"""
