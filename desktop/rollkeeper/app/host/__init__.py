"""What a host does around a battle: sign-ups, announcements, scripts, handing over and the recap."""
