def size(case):
    return {"objects": len(case.objects)}
