"""When do two scores answer the same question?"""
