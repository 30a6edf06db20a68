from accounts import names
from accounts.models import Member


def add_members(count: int) -> list[Member]:
    members = [Member(name=f"p_{number}", password="!") for number in range(count)]
    for member in members:
        member.skeleton = names.skeleton(member.name)
        member.folded_skeleton = names.folded_skeleton(member.name)
    return Member.objects.bulk_create(members, batch_size=2000)
