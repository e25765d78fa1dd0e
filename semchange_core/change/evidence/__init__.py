"""What one word's uses show: passages, company, course and senses."""
