#error "the condition on this source is false"
